export interface Relation {
  /** The id of the tool that may follow. */
  id: string
}
