import { isRecord, valueAt } from '@x-cli/util'

const MAX_LISTED = 20
export const METHODS = ['get', 'post', 'put', 'patch', 'delete']

interface Operation {
  method: string
  path: string
  fields: Record<string, unknown>
}

export function listOperations(document: object): Operation[] {
  return Object.entries(valueAt(document, ['paths']) ?? {}).flatMap(([path, item]) =>
    Object.entries(item ?? {}).flatMap(([method, fields]) =>
      METHODS.includes(method.toLowerCase()) && isRecord(fields) ? { method: method.toUpperCase(), path, fields } : [],
    ),
  )
}

/** The build reports `x-incomplete` as the warning `incomplete-document`. A document with no operation fails it. */
export function reportGaps<Document extends object>(
  document: Document,
  problem: string,
  names: string[],
  cure: string,
): Document {
  const rest = names.length > MAX_LISTED ? `, and ${names.length - MAX_LISTED} more` : ''
  const message = names.length > 0 ? `${problem}: ${names.slice(0, MAX_LISTED).join(', ')}${rest}. ${cure}` : undefined
  if (listOperations(document).length === 0) throw new Error(`the skill would have no tool. ${message ?? cure}`)
  return message ? { ...document, 'x-incomplete': message } : document
}
