import { type Message, plainText } from "./message.js";

/** A reason why the gate cannot give a verdict. It is written for the user. */
export class GateError extends Error {
  constructor(readonly reason: Message) {
    super(plainText(reason));
  }
}

/** The run has changed the user's files. That takes the place of any verdict, even if it is found during the clean-up. */
export class DamageError extends GateError {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The `code` that Node puts on its errors. */
export const codeOf = (error: unknown): string =>
  error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : "";
