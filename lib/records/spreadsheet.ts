/** Text that a spreadsheet would run. Papa Parse's own pattern misses text of several lines. */
export const FORMULA = /^(\s*[=+\-@]|[\t\r\n])/;
