// The Web Worker. Its first message is the compiled module, and each later one a question. It posts
// lines of text, except for `{ ready }` and `{ ended }`.
"use strict";

let panic = "";
/** @param {string} words */
function lastWords(words) {
  panic = words;
}

/** @param {() => void} work */
function guarded(work) {
  try {
    work();
  } catch (error) {
    postMessage({ ended: panic || String(error) });
  }
}

onmessage = ({ data: module }) =>
  guarded(() => {
    python.initSync({ module });
    const server = python.Server.start();
    onmessage = ({ data: question }) => guarded(() => server.take(question));
    postMessage({ ready: true });
  });
