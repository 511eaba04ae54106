// The two ways in which work on an item stops, and the limits of section 2 that lead to them.

class Refusal {
  // Not an Error: refusals are routine, and a stack trace costs more than most items do.
  constructor(message) {
    this.message = message;
  }
}

export class Malformed extends Refusal {}
export class Undecidable extends Refusal {}

export const MAX_DIGITS = 1000;
const TOO_LARGE = 10n ** BigInt(MAX_DIGITS);
const MAX_STEPS = 2_000_000;
let stepsLeft = MAX_STEPS;

/** Runs one stage of a judgement with a fresh allowance of steps, as `attempt` does. */
export function stage(work, steps = MAX_STEPS) {
  stepsLeft = steps;
  return attempt(work);
}

/** The result of `work`, or the Undecidable that it threw. */
export function attempt(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Undecidable) return error;
    throw error;
  }
}

export function spend(steps) {
  stepsLeft -= steps;
  if (stepsLeft < 0) throw new Undecidable("it takes too many steps");
}

export function checkDigits(...numbers) {
  if (numbers.some((n) => n >= TOO_LARGE || n <= -TOO_LARGE)) {
    throw new Undecidable("a number has more than 1,000 digits");
  }
}
