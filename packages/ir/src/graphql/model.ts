import type { GraphqlRequest } from '../http.js'
import type { PagingRule } from '../paging.js'
import type { ResourceOperation } from '../resources/model.js'

/** What makes an endpoint a root field or a named operation of GraphQL. Its parameters are the variables. */
export interface GraphqlOperation extends GraphqlRequest {
  /** The paths that a call without `_select` asks for, beside the scalar fields. */
  usual?: string[][]
  /** The paths that every call asks for, since paging or the verdict needs them. */
  always?: string[][]
  /** Of a Relay connection. */
  paging?: PagingRule
  /** The keys that lead to a connection's nodes: `nodes`, or `edges.node`. */
  nodes?: string[]
  /** What it does to the records of one type. Only the schema's types show that. */
  role?: Omit<ResourceOperation, 'tool' | 'paging'> & { record: string }
  /** Of a named operation: each field that it selects, so that a mask finds one behind an alias. */
  selected?: SelectedField[]
  /** Of a named operation: the arguments that a variable of another name sets, which rules would not find. */
  renamed?: string[]
  /** Of a named operation: the arguments of its fields that no variable sets. */
  unbound?: string[]
}

export interface SelectedField {
  /** Its path in the reply. */
  keys: string[]
  /** The same by the schema's names. */
  names: string[]
  /** For each of those, the types that may hold it. */
  holders: string[][]
}
