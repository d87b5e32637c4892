export interface Model {
  name: string;
  /** The `count` values from `origin` on, from the periods before it. Origins must not go back. */
  ahead(origin: number, count: number): Float64Array;
}
