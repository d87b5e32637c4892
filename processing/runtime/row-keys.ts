/** A whole number that sorts as text. */
export const sortable = (number: number): string => number.toString(16).padStart(14, '0');
