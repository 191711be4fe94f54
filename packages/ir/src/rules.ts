import { foldSpelling } from '@x-cli/util'
import type { AccessRules, Availability } from './access.js'
import type { Condition } from './expression/condition.js'
import type { Param } from './model.js'
import type { PagingRule } from './paging.js'
import { EACH_ITEM } from './relation.js'
import type { Schema } from './schema.js'

/** What stands in place of a masked value. */
export const MASKED = '[masked]'
/** In a field's path: any one field, and any number of levels. A list is no level: a path goes on in its items. */
export const ANY_FIELD = '*'
export const ANY_DEPTH = '**'

/**
 * What the API's owner decided about one tool. The tool itself is stored as agents see it: renamed, and without its
 * hidden and fixed arguments. So whatever shows a tool shows the curated one, and only a call needs these.
 */
export interface Rules extends AccessRules {
  /** More words that find the tool in a search. */
  keywords?: string[]
  fixed?: FixedArgument[]
  hide?: RemovedArgument[]
  /** The names of `fixed` and `hide` that a call may not give anywhere, also where the tool declares no such argument. */
  guards?: NameGuard[]
  /** The names and values of a tenant by which this request cannot select its records, so the records are checked. */
  tenant?: NameGuard[]
  /** Of such a read: the paths at which its reply is documented to show the tenant. */
  tenant_fields?: string[][]
  /** The reads that show whose records such a request names. */
  tenant_reads?: TenantRead[]
  /** Paths into a reply: those written, and those that `spreadMasks` adds. */
  mask?: string[][]
  /** Its owner wrote `mask: []`: its paths hold as written, and its exports and filters are let through. */
  mask_exempt?: true
  /** A successful reply is known to hold a masked field, so no text or file passes in its place, even if it is exempt. */
  withholds?: true
  confirm?: true
  /** Of a workflow: the ids of the tools that it runs and that have `confirm`. */
  confirms?: string[]
  workflow_only?: true
  /** The fields of a reply when the call names none. */
  select?: string[]
  /** `false`: one reply holds all. */
  paging?: PagingRule | false
  /** The id of the tool that takes a call back. */
  undo?: string
  /** What a 2xx must meet to be a success. `false`: no body reports a failure. */
  success?: { text: string; condition: Condition } | false
  /** Each rule that applies, in order. */
  origins: RuleOrigin[]
}

/** A parameter, or a field's path from the argument that holds it, such as `body`. `*` stands for a list's items. Only a whole input says `required`. */
export type RemovedArgument = { param: Param } | { field: string[]; schema: Schema; required?: true }

/** Text in `value` may hold `${NAME}`, `${jwt.CLAIM}` and `${context.KEY}`. */
export type FixedArgument = RemovedArgument & {
  value: unknown
  /** It goes only into an object that the call gives. */
  if_held?: true
}

export interface TenantRead extends Pick<Availability, 'read' | 'args'> {
  /** Where its reply has the tenant. It may be empty where the read itself selects by the tenant. */
  fields: string[]
  /** The request may create the record, so it goes on where the read finds none. */
  may_create?: true
}

export interface NameGuard {
  /** As the rule has it, without its location. */
  name: string
  /** Where the rule says it is. Absent: anywhere. */
  in?: Param['location'] | 'body'
  /** Of a fixed name: the one value that a call may repeat. */
  value?: unknown
}

/** The steps of a path in a rule. Lists are no level of it, however the author marks them. */
export const splitRulePath = (written: string): string[] =>
  written
    .trim()
    .replace(/\[\*?\]/g, '')
    .replace(/^\$?\./, '')
    .split('.')

/** Splits a rule's `query.tenantId` into its location and its name. */
export function parseArgumentName(written: string): NameGuard {
  const text = splitRulePath(written).join('.').replace('**.', '')
  const [, location, name] = /^(path|query|querystring|header|cookie|variable|body)\.(.+)/s.exec(text) ?? []
  return name ? { name, in: location as NameGuard['in'] } : { name: text }
}

/** What is left of a folded name below this key. `tenant.id` spells `tenantId`, and `author.tenantId` does not. */
export function stripKey(folded: string, key: string): string | undefined {
  const start = foldSpelling(key)
  return start && folded.startsWith(start) ? folded.slice(start.length) : undefined
}

/** Whether the levels after a name leave its value as it is, as in `tenantId[eq]` and `tenant_id__in`. */
export const isEquality = (levels: string[]): boolean =>
  levels.every((level) => /^(eq|equals?|exact|in|any|\d+)$/.test(level))

export interface RuleOrigin {
  /** As an author writes it: `mask`, `workflowOnly`. */
  rule: string
  value: unknown
  /** The key in `operations`, or `x-agent`. */
  key: string
  /** Relative to the project's root, with forward slashes. Absent for options that no file holds. */
  file?: string
  line?: number
}

export const needsConfirmation = ({ rules }: { rules?: Rules }): boolean => Boolean(rules?.confirm ?? rules?.confirms)

/** How messages name it: `tenantId`, `body.owner.id`. */
export const argumentLabel = (removed: RemovedArgument): string =>
  'param' in removed ? removed.param.name : removed.field.filter((step) => step !== EACH_ITEM).join('.')

/** These have no fields. SVG is text, and may be a report. */
const MEDIA = /^\s*(image\/(?!svg)|audio\/|video\/|font\/)/i

/** Whether a reply of this type is withheld where it is a file, into which no mask can look. */
export const withholdsFile = ({ rules }: { rules?: Rules }, type = ''): boolean =>
  Boolean(rules?.withholds ?? (rules?.mask && !rules.mask_exempt && !MEDIA.test(type)))
