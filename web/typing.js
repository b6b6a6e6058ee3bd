// Input methods and on-screen keyboards need an editable element, so an unseen one follows the app's caret.

const BACKSPACE = 8;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(text: string) => void} type
 * @returns {(typing: boolean, x: number, y: number) => void} to be told of the caret after each frame
 */
export function listenForTyping(canvas, type) {
  const field = Object.assign(document.createElement("textarea"), { tabIndex: -1, spellcheck: false, autocapitalize: "off" });
  field.ariaLabel = "The text being typed";
  document.body.append(field);

  // GLFW has these characters already.
  field.addEventListener("keypress", (event) => event.preventDefault());
  field.addEventListener("compositionend", (event) => {
    type(event.data);
    field.value = "";
  });
  field.addEventListener("beforeinput", (event) => {
    if (event.isComposing) return;
    event.preventDefault();
    if (event.inputType === "insertText" && event.data) type(event.data);
    // An on-screen keyboard deletes without a key of its own.
    if (event.inputType !== "deleteContentBackward") return;
    for (const name of ["keydown", "keyup"]) window.dispatchEvent(new KeyboardEvent(name, { keyCode: BACKSPACE }));
  });

  return (typing, x, y) => {
    if (typing) Object.assign(field.style, { left: `${x}px`, top: `${y}px` });
    if (typing !== (document.activeElement === field)) (typing ? field : canvas).focus({ preventScroll: true });
  };
}
