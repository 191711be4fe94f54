import { type Endpoint, kindTraits, type Schemas, type Tool } from '@x-cli/ir'
import type { Where } from '../problems/problem.js'
import type { OperationRules } from '../rule-options.js'

/** One entry of `operations`, or one `x-agent`. */
export interface Statement {
  /** As written, or `x-agent`. */
  key: string
  rules: OperationRules
  /** Where some keys within the entry are written. */
  place(...keys: (string | number)[]): Where | undefined
  /** Set where nobody wrote it, and it follows from this other one. */
  impliedBy?: Statement
  /** The operations that it has been applied to. */
  matched: { endpoint: Endpoint; schemas: Schemas }[]
  /** The same for tools of other kinds. */
  others: Tool[]
  /** The writes that it leaves without a fixed variable's value, by the field. */
  unbound: Map<string, Tool[]>
  /** Its key names an operation, and is no pattern. */
  isExact: boolean
  /** What became of each field that it names, by the rule and the field. */
  fields: Map<string, FieldUse>
}

type FieldRule = 'fixed' | 'hide' | 'mask' | 'select'

export interface FieldUse {
  rule: FieldRule
  field: string
  /** The operations that have the field. */
  found: number
  /** The operations whose reply the document does not describe, and that may have it. */
  undescribed: number
  /** Some tool takes the name as a parameter, or at the top of its body. */
  hasOwnPlace?: boolean
  /** Why a nested field that it would set may be another one. */
  doubt?: string
}

export function useOf({ fields }: Statement, rule: FieldRule, field: string): FieldUse {
  const key = `${rule} ${field}`
  const use = fields.get(key) ?? { rule, field, found: 0, undescribed: 0 }
  fields.set(key, use)
  return use
}

export const placeOfField = ({ place, rules }: Statement, rule: FieldRule, field: string): Where | undefined =>
  place(rule, rule === 'fixed' ? field : (rules[rule]?.indexOf(field) ?? 0))

export function nameOf(tool: Tool): string {
  const { request } = kindTraits(tool)
  return tool.operation_id ?? (request ? `${request.method} ${request.path}` : tool.id)
}
