/**
 * On standard error, so that standard output is the command's alone.
 * @param {string} text
 */
export function notice(text) {
  console.error(`with-services: ${text}`);
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}
