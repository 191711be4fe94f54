// The overlay that would make a document true. Its rules stand in `x-agent`, so one file holds the whole fix.
import { DocumentDraft, findOrigin } from '@x-cli/compiler'
import {
  type Endpoint,
  type Ir,
  type PagingRule,
  type Response,
  resolve,
  type Schema,
  schemaAt,
  shapeOf,
} from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { describeMismatch } from './check.js'
import { relax, widen, writeSchema } from './fix-schemas.js'
import { inferSchema } from './infer.js'
import type { Judged } from './judge.js'
import { findSuccessRule, isSuccessStated } from './success.js'

type Fields = Record<string, unknown>

const RULE_REASON = 'Rules that fit the replies seen.'
const UNCOUNTED = 'total: false is right only if the reply counts something else. Otherwise items are out of reach.'

/** The actions for the operations of one document, in an overlay that is saved as `file`. */
export function listFixes(operations: Judged[], ir: Ir, file: string): object[] {
  const origin = operations[0] && findOrigin(operations[0].endpoint)
  if (!origin) return []
  const draft = new DocumentDraft(origin.reader)
  const edit = (part: object, reason: string): Fields | undefined => {
    const node = findOrigin(part)?.node
    return node && draft.edit(node, reason)
  }

  const widened = new Map<Fields, unknown[]>()
  for (const mismatch of operations.flatMap(({ mismatches }) => mismatches)) {
    const { keyword, key, schema, site, value } = mismatch
    const reason = `${keyword === 'required' ? `"${key}"` : 'A value'} ${describeMismatch(mismatch, ir.schemas)}.`
    const written = (keyword === 'type' && edit(unwrapNullable(site), reason)) || edit(schema, reason)
    if (written && keyword !== 'type') relax(written, mismatch, draft.dialect, ir)
    else if (written && !widened.get(written)?.push(value)) widened.set(written, [value])
  }

  const all = operations.flatMap(({ replies }) => replies)
  for (const { endpoint, replies, undescribed, unlisted, paging } of operations) {
    const success = isSuccessStated(endpoint, ir) ? undefined : findSuccessRule(endpoint, replies, all, ir)
    const operation = findOrigin(endpoint)?.node
    const written = operation && draft.edit(operation, paging.rule?.total === false ? UNCOUNTED : undefined)
    if (!written) continue
    for (const status of unlisted) {
      const responses = open(draft, written, 'responses')
      responses[status] = { description: 'This server does not offer it.' }
      draft.explain(responses, 'If no server offers this operation, exclude it.')
    }
    for (const [response, bodies] of undescribed) describeReply(draft, written, response, inferSchema(bodies, ir))
    for (const [holder, key] of listLacking(endpoint, paging.rule ?? {}, ir)) {
      const lacking = edit(holder, 'Paging needs this field.') ?? {}
      lacking.properties = { ...Object(lacking.properties), [key]: {} }
    }
    if (!paging.rule && !success) continue
    const rules = { ...(paging.rule && { paging: paging.rule }), ...(success && { success }) }
    written['x-agent'] = { ...open(draft, written, 'x-agent'), ...rules }
    draft.explain(written, RULE_REASON)
  }
  // This moves a schema's keywords into a branch, so it comes after every other edit.
  for (const [written, values] of widened) widen(written, values, draft.dialect, ir)
  return draft.listActions(file)
}

/** The compiler puts a union around a nullable reference, which the document does not have. */
const unwrapNullable = (site: Schema): Schema => (findOrigin(site) ? site : (site.anyOf?.[0] ?? site))

/** The object under a key, as this place's own: a response that operations share may hold other data in each. */
function open(draft: DocumentDraft, holder: Fields, key: string, absent: Fields = {}): Fields {
  const opened = draft.open(holder[key])
  holder[key] = isRecord(opened) ? opened : absent
  return holder[key] as Fields
}

function describeReply(draft: DocumentDraft, operation: Fields, response: Response | undefined, schema: Schema): void {
  const responses = open(draft, operation, 'responses')
  const { status = 200, range, content_type } = response ?? {}
  const key = status === 0 ? 'default' : range ? `${status / 100}xx` : String(status)
  const written = open(draft, responses, Object.keys(responses).find((each) => each.toLowerCase() === key) ?? key, {
    description: 'OK',
  })
  const holder =
    draft.dialect === '2.0' ? written : open(draft, open(draft, written, 'content'), content_type ?? 'application/json')
  holder.schema = writeSchema(schema, draft.dialect)
  draft.explain(written, 'The schema is inferred from the replies seen.')
}

/** The build refuses a rule that names a field which a described reply lacks. Gives the schemas that lack one. */
function listLacking({ output }: Endpoint, { items, next }: PagingRule, { schemas }: Ir): [Schema, key: string][] {
  return [items, next].flatMap((path) => {
    const keys = path?.split('.') ?? []
    return keys.flatMap((key, at): [Schema, string][] => {
      const holder = resolve(schemaAt(output, keys.slice(0, at), schemas), schemas)
      const { properties } = shapeOf(holder, schemas)
      return properties.size > 0 && !properties.has(key) ? [[holder, key]] : []
    })
  })
}
