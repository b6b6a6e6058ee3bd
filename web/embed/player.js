// <fairground-player>: a figure that a reader steps through. It takes no keys or scrolling from the page.

import { engine } from "./shared.js";

const MOST_REASONS = 6;
const MARKS = /** @type {Record<string, string>} */ ({ pass: "✓", "may-go": "✓", fail: "✕", protected: "✕", luck: "Luck:", defect: "Defect:" });

const sheet = new CSSStyleSheet();
sheet.replaceSync(`
  :host { display: block; min-height: 6em; border: 1px solid #8886; border-radius: 8px; font: 14px/1.4 system-ui, sans-serif; }
  svg { display: block; width: 100%; color: inherit; }
  .paper { fill: none; }
  nav { display: flex; gap: 6px; align-items: center; padding: 12px 14px 0; font-variant-numeric: tabular-nums; }
  button { font: inherit; color: inherit; background: none; border: 1px solid #8888; border-radius: 6px; padding: 5px 12px; cursor: pointer; }
  button[aria-disabled="true"] { opacity: 0.4; cursor: default; }
  input { flex: 1; min-width: 0; accent-color: #0072b2; }
  p, ul { margin: 0; padding: 0 14px 10px; overflow-wrap: anywhere; }
  p { font-weight: 600; }
  p:only-child { padding-top: 12px; }
  ul { list-style: none; opacity: 0.8; }
`);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
  * @param {object} [properties]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @param {string} text */
function withoutIndent(text) {
  const indent = /^ *(?=\S)/m.exec(text)?.[0] ?? "";
  return text.replace(new RegExp(`^${indent}`, "gm"), "");
}

class FairgroundPlayer extends HTMLElement {
  /** @type {import("./engine.js").Storyboard | undefined} */
  #storyboard;
  #visit = 0;
  #drawnWidth = 0;
  #root = this.attachShadow({ mode: "open" });
  #picture = element("div");
  #sentence = element("p", { ariaLive: "polite" });
  #reasons = element("ul");
  #clock = element("span");
  #slider = element("input", { type: "range", min: "0", ariaLabel: "Step", oninput: () => this.#show() });
  #back = element("button", { textContent: "Back", onclick: () => this.#move(-1) });
  #next = element("button", { textContent: "Step", onclick: () => this.#move(1) });
  #resizes = new ResizeObserver(() => this.clientWidth !== this.#drawnWidth && requestAnimationFrame(() => this.#show()));
  #approaches = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && this.#load(), { rootMargin: "200px" });

  connectedCallback() {
    this.#root.adoptedStyleSheets = [sheet];
    this.#say("Loading the figure…");
    this.#approaches.observe(this);
  }

  disconnectedCallback() {
    ++this.#visit;
    this.#approaches.disconnect();
    this.#resizes.disconnect();
    this.#storyboard?.delete();
    this.#storyboard = undefined;
  }

  /** @param {string} message */
  #say(message) {
    this.#root.replaceChildren(element("p", { textContent: message }));
  }

  async #source() {
    const [link, src] = [this.getAttribute("link"), this.getAttribute("src")];
    if (src === null) return link ?? withoutIndent(this.textContent ?? "");
    const response = await fetch(src);
    if (!response.ok) throw new Error(`${src} could not be fetched (${response.status}).`);
    return response.text();
  }

  async #load() {
    this.#approaches.disconnect();
    const visit = this.#visit;
    try {
      const [module, source] = await Promise.all([engine(), this.#source()]);
      if (visit !== this.#visit) return;
      const storyboard = (this.#storyboard = module.storyboard(source));
      const at = this.getAttribute("at");
      this.#slider.max = String(storyboard.size() - 1);
      this.#slider.valueAsNumber = at === null ? 0 : storyboard.positionAt(at === "end" ? "" : at);
      const controls = element("nav");
      controls.append(this.#back, this.#next, this.#slider, this.#clock);
      this.#root.replaceChildren(controls, this.#picture, this.#sentence, this.#reasons);
      this.#show();
      this.#resizes.observe(this);
    } catch (error) {
      this.#say(`This figure cannot be shown. ${error instanceof Error ? error.message : error}`);
    }
  }

  /** @param {number} steps */
  #move(steps) {
    this.#slider.valueAsNumber += steps;
    this.#show();
  }

  #show() {
    if (!this.#storyboard) return;
    const position = this.#slider.valueAsNumber;
    this.#drawnWidth = this.clientWidth;
    /** @type {{ svg: string, time: string, sentence: string, reasons: import("./index.js").Line[], notes: string[] }} */
    const frame = JSON.parse(this.#storyboard.frame(position, Math.max(this.#drawnWidth, 240)));
    this.#picture.replaceChildren(new DOMParser().parseFromString(frame.svg, "image/svg+xml").documentElement);
    this.#sentence.textContent = frame.sentence;
    this.#clock.textContent = frame.time;
    const lines = frame.reasons.slice(0, MOST_REASONS).map(({ verdict, text }) => `${MARKS[verdict] ?? "•"} ${text}`);
    if (frame.reasons.length > MOST_REASONS) lines.push(`and ${frame.reasons.length - MOST_REASONS}  more`);
    this.#reasons.replaceChildren(...[...lines, ...frame.notes].map((textContent) => element("li", { textContent })));
    this.#back.ariaDisabled = String(position === 0);
    this.#next.ariaDisabled = String(position === this.#storyboard.size() - 1);
  }
}

if (!customElements.get("fairground-player")) customElements.define("fairground-player", FairgroundPlayer);
