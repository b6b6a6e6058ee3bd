// Fetches and compiles the app, and moves the loading bar meanwhile.

import load from "./fairground.js";

/**
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLProgressElement} bar
 * @returns {Promise<import("./fairground.js").Module>}
 */
export async function loadWithProgress(canvas, bar) {
  const response = await fetch("fairground.wasm");
  if (!response.ok || !response.body) throw new Error(`fairground.wasm gave status ${response.status}`);
  const counted = response.body.pipeThrough(
    new TransformStream({
      transform(piece, onwards) {
        bar.value += piece.length;
        onwards.enqueue(piece);
      },
    }),
  );
  const compiled = await WebAssembly.compileStreaming(new Response(counted, { headers: { "content-type": "application/wasm" } }));
  return new Promise((resolve, reject) => {
    /** @type {Parameters<typeof load>[0]["instantiateWasm"]} */
    const instantiateWasm = (imports, done) => WebAssembly.instantiate(compiled, imports).then(done, reject);
    load({ canvas, instantiateWasm }).then(resolve, reject);
  });
}
