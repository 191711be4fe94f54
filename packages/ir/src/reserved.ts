// The names that this product keeps for itself.

/** The argument that holds an endpoint's request body. */
export const BODY_ARG = 'body'
/** The reserved argument that picks fields of a reply. */
export const SELECT_ARG = '_select'
/** The argument that chooses among the formats of a reply. */
export const ACCEPT_ARG = '_accept'
/** The argument by which a caller says that the user agreed. */
export const CONFIRM_ARG = '_confirm'
/** The argument by which a caller says that the document is wrong, so that its schemas do not bind this call. */
export const UNCHECKED_ARG = '_unchecked'
/** How much of a request is validated: also the fields that its schema does not list, only the schema, or nothing. */
export type Checks = 'all' | 'schema' | 'none'
/** The argument that asks for a call's plan, in place of its writes. */
export const PLAN_ARG = '_plan'
/** The argument with the id of that plan, by which the same tool applies it. */
export const APPLY_ARG = '_apply'
/** The fixed tools of MCP's search mode, whose names no other tool may have. */
export const RESERVED_TOOL_NAMES = ['search', 'describe', 'read', 'call'] as const
