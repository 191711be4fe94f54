import type { PagingRule } from '@x-cli/ir'
import { anything, either, fields, flag, integer, list, map, matching, type OptionSchema, off, text } from '@x-cli/util'
import { ACCESS_SCHEMAS, type AccessOptions } from './access-options.js'

/** What the API's owner decides about the operations that one key matches. An operation's `x-agent` has the same form. */
export interface OperationRules extends AccessOptions {
  /** The tool's name and its short name. Its id stays. */
  name?: string
  /** Replaces the document's summary. */
  summary?: string
  /** Replaces the document's description. */
  description?: string
  /** More words that find the operation in a search. */
  keywords?: string[]
  /**
   * Arguments that agents never see and that are always sent, such as `{ tenantId: '${TENANT}' }`. When serving,
   * `${NAME}` is read from the environment, `${jwt.CLAIM}` from the caller's token, and `${context.KEY}` from the
   * library's call. `{}` under a tool's own name exempts it from what a pattern cannot hold.
   */
  fixed?: Record<string, unknown>
  /** Arguments that agents neither see nor may give, such as `body.isAdmin`. */
  hide?: string[]
  /** Fields of a reply whose values become "[masked]", such as `owner.phone`. `**` is any depth. */
  mask?: string[]
  /** Ask the user before each call. */
  confirm?: boolean
  /** Only workflows and saved scripts may call it. */
  workflowOnly?: boolean
  /** Whether it only reads, whatever its method and names say. */
  readOnly?: boolean
  /** Whether it deletes, whatever its method and names say. */
  destructive?: boolean
  /** The tool that takes a delete or an action back, such as `reopenTask`. */
  undo?: string
  /** The fields of a reply when the call names none. */
  select?: string[]
  /** How it is paged, where that cannot be seen from its names. `false`: one reply holds all. */
  paging?: PagingRule | false
  /** What a 2xx must meet to be a success, such as `$response.body#/ok == true`. `false`: its body reports no failure. */
  success?: string | false
}

const name = matching(
  'a letter followed by up to 39 letters, digits, "_" or "-"',
  (value) => typeof value === 'string' && /^[a-z][\w-]{0,39}$/i.test(value),
)

const PAGING_SCHEMAS: Record<keyof PagingRule, OptionSchema> = {
  cursor: text,
  page: text,
  offset: text,
  size: text,
  first: integer(0, 1),
  items: text,
  next: text,
  total: either(off, text),
  more: text,
}

export const RULE_SCHEMAS: Record<keyof OperationRules, OptionSchema> = {
  name,
  summary: text,
  description: text,
  keywords: list(text),
  fixed: map(anything),
  hide: list(text),
  mask: list(text),
  confirm: flag,
  workflowOnly: flag,
  readOnly: flag,
  destructive: flag,
  undo: text,
  select: list(text),
  paging: either(off, fields(PAGING_SCHEMAS)),
  success: either(off, text),
  ...ACCESS_SCHEMAS,
}

export const operationRules = fields(RULE_SCHEMAS, {
  synonyms: { hidden: 'hide', omit: 'hide', redact: 'mask', pin: 'fixed', approval: 'confirm', rename: 'name' },
})
