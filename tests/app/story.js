// What a person does in the app, the same in the browser and on the desktop.

import assert from "node:assert/strict";

async function submit(app, { name, pods, min }) {
  await app.fill("submit/Name", name);
  await app.fill("submit/Pods", pods);
  await app.fill("submit/Needs at once", min);
  await app.fill("submit/Each pod", "1 GPU, 2 CPU");
  await app.click("submit/Submit");
}

// Ten GPUs, two queues that deserve five each, and a job that takes all ten and may not be evicted.
export async function buildFromNothing(app) {
  await app.click("top/Scenario");
  await app.click("top/New, empty");
  await app.sees("cluster", /No nodes yet/);

  await app.click("build/Nodes");
  await app.click("build/Add nodes");
  await app.fill("build/How many", "2");
  await app.fill("build/Each node", "5 GPU, 32 CPU");

  await app.click("build/Queues");
  for (const queue of ["team-a", "team-b"]) {
    await app.click("build/Add queue");
    await app.sees("build", new RegExp(`Name: ${queue}`));
    await app.fill("build/Deserved", "5 GPU");
    await app.fill("build/Capability", "10 GPU");
  }

  await app.click("build/team-a");
  await app.click("submit/May be evicted");
  await submit(app, { name: "train", pods: "10", min: "1" });
  await app.press("End");
  await app.sees("cluster", /uses 10 · deserves 5 · borrows 5/);

  await app.click("build/team-b");
  await submit(app, { name: "eval", pods: "5", min: "5"});
}

export async function seeReclaimFail(app) {
  await app.stepTo(/No node has enough victims/);
  const step = await app.text("step");
  assert.match(step, /RECLAIM/);
  assert.match(step, /protected\npreemptable: false/);
  await app.sees("cluster", /uses 0 · deserves 5 · is owed 5/);
}

export async function letTrainBeEvicted(app) {
  await app.click("build/Jobs");
  await app.click("build/train");
  await app.click("build/May be evicted");
  await app.press("End");
  await seeBothAtTheirShare(app);
}

export async function seeBothAtTheirShare(app) {
  await app.sees("cluster", /team-a\nuses 5 · deserves 5\n[^]*team-b\nuses 5 · deserves 5\n/);
  assert.doesNotMatch(await app.text("cluster"), /Waiting: \neval/);
}

export async function undoAndRedo(app) {
  await app.press("Control+z");
  await app.sees("cluster", /uses 0 · deserves 5 · is owed 5/);
  await app.press("Control+y", "End");
  await seeBothAtTheirShare(app);
}

export async function mistypeTheSource(app) {
  await app.click("build/Source");
  await app.click("build/Text");
  await app.press("Control+End");
  await app.type("expcet: []");
  await app.sees("build", /expcet: \[\]/);
  await app.sees("build", /Line \d+: .*"expcet".*Did you mean "expect"\?\nThe last good scenario is still shown/);
  await seeBothAtTheirShare(app);
}

export async function findWorkRestored(app) {
  await seeBothAtTheirShare(app);
  await app.click("build/Source");
  await app.sees("build", /expcet: \[\]/);
  await app.click("top/Undo");
  await app.sees("build", /Every keystroke runs it again/);
}

// In the gallery's "Borrowed GPUs that come back".
export async function breakOnAnEviction(app) {
  await app.click("step/Journal");
  await app.fill("step/Search", "admits EVAL");
  await app.sees("step", /\n1 STEP\n00:10\n.*\nEnqueue admits eval/);
  await app.click("step/Step 1");
  await app.sees("transport", /00:10/);
  await app.click("step/Search");
  await app.press("Backspace", "Enter");
  await app.click("step/Show");
  await app.click("step/evictions");
  await app.fill("step/Pod or job", "train-worker-8");
  await app.click("step/Break on these");
  await app.sees("step", /Break when train-worker-8 is evicted/);
  await app.press("Home", "c");
  await app.click("step/Step");
  await app.sees("step", /Stopped at a breakpoint\n.*evicts 5 pods/);
  await app.click("step/Journal");
}

export const inChinese = `fairground: 1
title: 借来的显卡
about: 训练队列借用了整个集群的显卡，评估任务到达之后，调度器会不会把它应得的份额还回来？繁體：佇列與資源。逐步查看每一个决定，以及它的原因。
policy: capacity
nodes: [{name: gpu, size: {gpu: 4}}]  # 一个节点，四张卡
jobs: [{name: train, pods: 4, requests: {gpu: 1}}]
`;

export async function loseTheGraphics(page, app) {
  await app.press("End");
  const before = await page.screenshot();
  const context = await page.evaluateHandle(() => globalThis.document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context"));
  await context.evaluate((switcher) => switcher.loseContext());
  await page.waitForSelector("#status:not([hidden])");
  await context.evaluate((switcher) => switcher.restoreContext());
  await page.waitForFunction(() => globalThis.document.querySelector("#status").hidden);
  await app.shell.settle();
  assert.ok(Buffer.compare(before, await page.screenshot()) === 0);
}
