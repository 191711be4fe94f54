/** What a request is written from, and its reply judged by. */
export interface GraphqlRequest {
  type: 'query' | 'mutation'
  /** Of the root field, or of the named operation. */
  name: string
  /** Of a root field: the GraphQL type of each argument. */
  types?: Record<string, string>
  /** Of a named operation: its text, with its fragments. */
  document?: string
  /** By a mutation's key in `data`: the value that shows nothing of its success. */
  blanks?: Record<string, false | null>
}

/** The protocol of a root field or a named operation. */
export interface GraphqlOperation extends GraphqlRequest {
  kind: 'graphql'
  /** The paths that a call without `_select` asks for, beside the scalar fields. */
  usual?: string[][]
  /** The paths that every call asks for, since paging or the verdict needs them. */
  always?: string[][]
  /** Of a named operation: the arguments that a variable of another name sets, which rules would not find. */
  renamed?: string[]
  /** Of a named operation: the arguments of its fields that no variable sets. */
  unbound?: string[]
}
