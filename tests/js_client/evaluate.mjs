// Evaluates each line of input, a JavaScript expression as a JSON string, and prints the outcome.

import { createInterface } from "node:readline";

const AsyncFunction = (async () => {}).constructor;

Object.assign(globalThis, await import(process.argv[2]), {
  /** The properties of the error that `promise` rejects with, or null. */
  errorOf: (promise) =>
    promise.then(
      () => null,
      (error) => ({ name: error.name, message: error.message, ...error }),
    ),
  async until(condition) {
    while (!condition()) await new Promise((resolve) => setTimeout(resolve, 5));
  },
});

for await (const line of createInterface({ input: process.stdin })) {
  const timeout = setTimeout(() => answer({ error: "It did not finish in 30 seconds." }), 30_000);
  try {
    answer({ value: await new AsyncFunction(`return ${JSON.parse(line)}`)() });
  } catch (error) {
    answer({ error: error.stack });
  }
  clearTimeout(timeout);
}

function answer(outcome) {
  process.stdout.write(`${JSON.stringify(outcome)}\n`);
}
