import { BODY_ARG, type Schema, type Schemas, type Tool } from '@x-cli/ir'
import { findArguments } from '../find-argument.js'

/** An argument, or a field within one. */
export interface ArgumentPlace {
  /** From the flat arguments. `*` stands for a list's items. */
  path: string[]
  schema: Schema
}

/** What `amount`, `query.amount` or `body.items.price` names, and not what only resembles it. */
export const findPlaces = (tool: Tool, written: string, schemas: Schemas): ArgumentPlace[] =>
  written === BODY_ARG && tool.input.properties[BODY_ARG]
    ? [{ path: [BODY_ARG], schema: tool.input.properties[BODY_ARG] }]
    : findArguments(tool, written, schemas).flatMap(({ argument, schema, isDirect }) =>
        isDirect ? { path: 'param' in argument ? [argument.param.arg] : argument.field, schema } : [],
      )
