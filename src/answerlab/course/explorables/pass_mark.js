// Drag a line from similarity to score, and a pass mark, and see who is failed.
// `data` has the `crowd` as [similarity, mark], the `named` answers as [letter, text, such a pair],
// `lines` to choose from as [name, slope, intercept], and the `passMark` to start from.

import { element, number } from "elements";

const WIDTH = 320, HEIGHT = 290;
const LEFT = 40, RIGHT = 306, TOP = 30, BOTTOM = 232; // Where the axes have 0 and 1.
const EDGE = 20; // How far the plot reaches beyond the marks 0 and 1.
const HELD_AT = [0.6, 0.9]; // The similarities of the line's two handles.
const ROUNDING = 1e-9; // A score that is right on the pass mark passes.
const KEYS = {
  ArrowUp: 0.01,
  ArrowRight: 0.01,
  ArrowDown: -0.01,
  ArrowLeft: -0.01,
  PageUp: 0.1,
  PageDown: -0.1,
  Home: -Infinity,
  End: Infinity,
};

const clip = (value) => Math.max(0, Math.min(1, value));
const toX = (similarity) => LEFT + (RIGHT - LEFT) * clip(similarity);
const toY = (score) => BOTTOM - (BOTTOM - TOP) * score;
const scoreOf = ({ slope, intercept }, similarity) => clip(slope * similarity + intercept);

function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function shape(tag, attributes, ...children) {
  const made = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  made.append(...children.flat());
  return made;
}

/** An answer's score, and whether its pass or fail is deserved. Only a mark of 1 is right. */
function judge(state, [similarity, mark]) {
  const score = scoreOf(state, similarity), passes = score >= state.passMark - ROUNDING;
  const isRight = mark === 1;
  const outcome = passes === isRight ? "fair" : isRight ? "failed" : "passed";
  return { score, passes, isRight, outcome, error: (score - mark) ** 2 };
}

/** The lowest similarity that passes: -Infinity if all do, and Infinity if none does. */
function cutOf({ slope, intercept, passMark }) {
  if (passMark === 0) return -Infinity;
  if (slope > ROUNDING) return (passMark - intercept) / slope;
  return intercept >= passMark - ROUNDING ? -Infinity : Infinity;
}

/** The line with one handle at `score`. It pushes the other along, so that it never falls. */
function lineWith({ slope, intercept }, handle, score) {
  const other = slope * HELD_AT[1 - handle] + intercept;
  const [low, high] = handle ? [Math.min(other, score), score] : [score, Math.max(other, score)];
  const turned = (high - low) / (HELD_AT[1] - HELD_AT[0]);
  return { slope: turned, intercept: low - turned * HELD_AT[0] };
}

/** A knob over the plot that slides up and down, and calls `move(value)`. */
function knob(label, name, similarity, move) {
  let value, grip = null;
  const moveTo = (to) => move(Math.round(100 * clip(to)) / 100);
  const node = element("div", {
    class: `knob ${name}`,
    role: "slider",
    tabindex: 0,
    "aria-label": label,
    "aria-orientation": "vertical",
    "aria-valuemin": 0,
    "aria-valuemax": 1,
    style: `left: ${100 * toX(similarity) / WIDTH}%`,
    onkeydown(event) {
      if (!(event.key in KEYS)) return;
      event.preventDefault();
      moveTo(value + KEYS[event.key]);
    },
    onpointerdown(event) {
      grip = { value, y: event.clientY };
      node.setPointerCapture(event.pointerId);
    },
    onpointermove(event) {
      if (!grip) return;
      const pixels = node.parentElement.clientHeight * (BOTTOM - TOP) / HEIGHT;
      moveTo(grip.value + (grip.y - event.clientY) / pixels);
    },
  });
  node.addEventListener("lostpointercapture", () => grip = null);

  function show(now) {
    value = now;
    node.style.top = `${100 * toY(value) / HEIGHT}%`;
    node.setAttribute("aria-valuenow", number(value));
  }

  return { node, show };
}

function axes() {
  const [top, bottom] = [TOP - EDGE, BOTTOM + EDGE];
  const upright = `translate(11 ${toY(0.5)}) rotate(-90)`;
  return [
    shape("path", { class: "axis", d: `M${LEFT} ${top}V${bottom}H${RIGHT}` }),
    [0, 0.25, 0.5, 0.75, 1].map((s) => shape("text", { x: toX(s), y: bottom + 15 }, s)),
    [0, 0.5, 1].map((y) => shape("text", { x: LEFT - 13, y: toY(y) + 4 }, y)),
    shape("text", { x: toX(0.5), y: HEIGHT - 5 }, "Similarity"),
    shape("text", { transform: upright }, "Mark (dots) and score (line)"),
  ].flat();
}

/** `show(state, verdicts)` redraws the line, the pass mark, and the colours of the crowd. */
function plot({ crowd, named }) {
  const failing = shape("rect", { class: "failing", x: LEFT, y: TOP - EDGE });
  failing.setAttribute("height", BOTTOM - TOP + 2 * EDGE);
  const line = shape("polyline", { class: "line" });
  const bar = shape("line", { class: "bar", x1: LEFT, x2: RIGHT });
  const dots = crowd.map(([similarity, mark], row) => {
    const spread = 1.6 * EDGE * ((row * 0.618) % 1 - 0.5);
    return shape("circle", { cx: toX(similarity), cy: toY(mark) + spread, r: 1.7 });
  });
  const letters = named.map(([letter, , [similarity, mark]]) =>
    shape("text", { class: "letter", x: toX(similarity), y: toY(mark) + 4 }, letter)
  );
  const label = "Each answer's mark against its similarity, with the line and the pass mark";
  const svg = shape(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    [failing, ...axes(), ...dots, bar, line, ...letters],
  );

  function show(state, verdicts) {
    const bends = state.slope ? [0, 1].map((y) => clip((y - state.intercept) / state.slope)) : [];
    const corners = [0, ...bends, 1].sort((a, b) => a - b);
    set(line, { points: corners.map((s) => [toX(s), toY(scoreOf(state, s))]).join(" ") });
    set(bar, { y1: toY(state.passMark), y2: toY(state.passMark) });
    set(failing, { width: toX(cutOf(state)) - LEFT });
    dots.forEach((dot, row) => dot.setAttribute("class", verdicts[row].outcome));
  }

  return { svg, show };
}

/** The line, what it takes to pass, and the three measures of the crowd. */
function report(state, verdicts) {
  const { slope, intercept, passMark } = state, cut = cutOf(state);
  const formula = `${number(slope)}s ${intercept < 0 ? "−" : "+"} ${number(Math.abs(intercept))}`;
  const needs = cut <= 0
    ? "passes every answer"
    : cut > 1 + ROUNDING
    ? "fails every answer"
    : `needs a similarity of ${number(cut, 3)}`;
  const row = (name, title, value) =>
    element("p", { class: `measure ${name}` }, element("span", {}, title), element("b", {}, value));
  const count = (outcome, isRight) => {
    const group = verdicts.filter((verdict) => verdict.isRight === isRight);
    return `${group.filter((verdict) => verdict.outcome === outcome).length} of ${group.length}`;
  };
  const mse = verdicts.reduce((total, { error }) => total + error, 0) / verdicts.length;
  return [
    element(
      "p",
      { class: "story" },
      `With ${formula}, a pass mark of ${number(passMark)} ${needs}.`,
    ),
    row("failed", "Right, but failed", count("failed", true)),
    row("passed", "Bad, but passed", count("passed", false)),
    row("error", "MSE", number(mse, 4)),
  ];
}

function namedRow(state, [letter, text, point]) {
  const { score, passes, outcome } = judge(state, point);
  const result = `${passes ? "pass" : "fail"} ${outcome === "fair" ? "✓" : "✗"}`;
  return element(
    "tr",
    { class: outcome },
    element("th", { scope: "row" }, element("b", {}, letter), " ", text),
    [String(point[1]), number(score), result].map((cell) => element("td", {}, cell)),
  );
}

export function render(data, root) {
  const [, slope, intercept] = data.lines[0];
  const state = { slope, intercept, passMark: data.passMark };
  const picture = plot(data);
  const status = element("div", { role: "status" });
  const rows = element("tbody");
  const passKnob = knob("Pass mark", "pass", 0.12, (passMark) => change({ passMark }));
  const lineKnobs = HELD_AT.map((s, handle) =>
    knob(`Score at similarity ${s}`, "turn", s, (score) => change(lineWith(state, handle, score)))
  );

  function change(changes) {
    Object.assign(state, changes);
    const verdicts = data.crowd.map((point) => judge(state, point));
    picture.show(state, verdicts);
    passKnob.show(state.passMark);
    lineKnobs.forEach(({ show }, handle) => show(scoreOf(state, HELD_AT[handle])));
    status.replaceChildren(...report(state, verdicts));
    rows.replaceChildren(...data.named.map((answer) => namedRow(state, answer)));
  }

  const buttons = data.lines.map(([name, slope, intercept]) =>
    element("button", { type: "button", onclick: () => change({ slope, intercept }) }, name)
  );
  const figure = element(
    "figure",
    {},
    element("div", { class: "plot" }, picture.svg, [passKnob, ...lineKnobs].map((k) => k.node)),
    element(
      "figcaption",
      {},
      "Drag ● to turn the line, and ■ to move the pass mark, or use Tab and the arrow keys. " +
        "Answers in the shaded part fail. Coloured ones, and those with ✗, are treated unfairly.",
    ),
  );
  const titles = ["Our answer", "Mark", "Score", "Result"];
  const heading = element("tr", {}, titles.map((title) => element("th", { scope: "col" }, title)));
  const table = element("table", {}, element("thead", {}, heading), rows);
  root.append(
    element("div", { class: "buttons" }, buttons),
    element(
      "div",
      { class: "results" },
      figure,
      element("div", { class: "report" }, status, table),
    ),
  );
  change({});
}
