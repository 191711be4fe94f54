/** One tool that may follow another. Path arguments that the two share are carried over without being listed. */
export interface Relation {
  /** The id of the tool that may follow. */
  id: string
  /**
   * Where the reply holds an argument, by its name or `body/<field>`; the first place with a fitting value counts.
   * A place is a JSON pointer, in which `*` stands for the items of a list. Where the document does not describe the
   * reply, it is the name of a field to look for.
   */
  from?: Record<string, string[]>
  /**
   * The same for a field deeper in the body, by its JSON pointer among the arguments: `/body/parent/id`. It is kept
   * apart, since an older runtime would take `parent/id` for the name of one field.
   */
  nested_from?: Record<string, string[]>
  /** Arguments that an author, a link or the schema gave: literals, or expressions such as `$response.body#/id`. */
  args?: Record<string, unknown>
  /** A condition on the call and its reply. */
  when?: string
  /** Replaces the tool's summary. */
  desc?: string
  /** The tool finds an id that this one needs. With `only`, that is the sole reason to list it. */
  finder?: 'also' | 'only'
}

/** Stands for the items of a list in a pointer of `from`. */
export const EACH_ITEM = '*'

/** What the expressions in `args` and `when` may begin with. */
export const RELATION_ROOTS = ['request', 'response', 'statusCode', 'method']
