/** Why something was not done, in the reader's words. */
export class Refused extends Error {
  /** `status` is a server's, and 0 if no answer came. */
  constructor(message, { status = 0, isFinal = false } = {}) {
    super(message);
    Object.assign(this, { status, isFinal });
  }
}
