// Where a mask under a pattern leaves its values in the open.

import { ANY_DEPTH, ANY_FIELD, type Endpoint, type Schema, type Schemas, successResponse } from '@x-cli/ir'
import { kindOf } from '@x-cli/wire'
import type { Reporter } from '../problems/problem.js'
import { stepsIn } from './find-argument.js'
import { levelOf } from './replies.js'
import { nameOf, placeOfField, type Statement } from './statement.js'

const MAX_NAMED = 5

export function warnOfMaskGaps(statementsOf: Map<Endpoint, Statement[]>, schemas: Schemas, reporter: Reporter): void {
  const endpointsOf = new Map<Statement, Endpoint[]>()
  // A mask under an operation's own key, even an empty one, says that its owner has looked.
  const reviewed = new Set<Endpoint>()
  for (const [endpoint, statements] of statementsOf) {
    for (const statement of statements.filter(({ rules }) => rules.mask)) {
      if (statement.isExact) reviewed.add(endpoint)
      else if (!endpointsOf.get(statement)?.push(endpoint)) endpointsOf.set(statement, [endpoint])
    }
  }
  const warned = new Set<Endpoint>()
  for (const [statement, endpoints] of endpointsOf) {
    const open = endpoints.filter((endpoint) => !reviewed.has(endpoint))
    const exports = open.filter((endpoint) => isExport(endpoint) && !warned.has(endpoint))
    for (const endpoint of exports) warned.add(endpoint)
    if (exports.length > 0) reporter.warn('unmaskable-reply', ofExports(exports), statement.place('mask'))
    for (const written of statement.rules.mask ?? []) {
      const message = ofOtherDepth(written, endpoints, open, schemas)
      if (message) reporter.warn('unmasked-field', message, placeOfField(statement, 'mask', written))
    }
  }
}

/** An export may hold the very values that are masked elsewhere, and no mask can look into it. */
function isExport(endpoint: Endpoint): boolean {
  const type = successResponse(endpoint)?.content_type
  if (!type || endpoint.rules?.withholds) return false
  return !['json', 'lines', 'events'].includes(kindOf(type)) && !/^(image|audio|video|font|\*)\//.test(type)
}

function ofExports(exports: Endpoint[]): string {
  const more = exports.length > MAX_NAMED ? ` and ${exports.length - MAX_NAMED} more` : ''
  return (
    `The mask cannot look into what ${exports.slice(0, MAX_NAMED).map(nameOf).join(', ')}${more} answer${exports.length > 1 ? '' : 's'} with, which is not JSON. ` +
    'Exclude such an operation, or give it "mask: []" under its own key if its reply holds nothing to mask.'
  )
}

/** A record often comes alone in one reply and wrapped in another: `customer.phone`, and `data.customer.phone`. */
function ofOtherDepth(written: string, all: Endpoint[], open: Endpoint[], schemas: Schemas): string | undefined {
  const path = stepsIn(written)
  if (path.includes(ANY_DEPTH) || path.includes(ANY_FIELD)) return undefined
  const masked = new Set(all.flatMap((endpoint) => fieldsAt(repliesOf(endpoint), path, schemas)))
  const tails = path.map((_, start) => path.slice(start)).slice(1)
  for (const endpoint of open) {
    const isOpen = (other: string[]): boolean => !endpoint.rules?.mask?.some((mask) => covers(mask, other))
    const replies = repliesOf(endpoint)
    const tail = tails.find((each) => isOpen(each) && fieldsAt(replies, each, schemas).some((one) => masked.has(one)))
    const other = tail ?? deeperPaths(replies, path, schemas).find(isOpen)
    if (!other) continue
    return (
      `The mask "${written}" leaves "${other.join('.')}" of ${nameOf(endpoint)} in the open. ` +
      `Write "${[ANY_DEPTH, ...(tail ?? path)].join('.')}", or give that operation "mask: []" under its own key if it may show the field.`
    )
  }
  return undefined
}

const repliesOf = (endpoint: Endpoint): Schema[] => [endpoint.output ?? []].flat()

const fieldsAt = (roots: Schema[], path: string[], schemas: Schemas): Schema[] =>
  path.reduce(
    (found, step) =>
      found.flatMap((schema) =>
        levelOf(schemas)(schema).fields.flatMap(([name, field]) => (name === step ? field : [])),
      ),
    roots,
  )

/** Each longer path that ends in this one, by the shortest way there. */
function deeperPaths(roots: Schema[], path: string[], schemas: Schemas): string[][] {
  const ways = new Map<Schema, string[]>(roots.map((root) => [root, []]))
  const found: string[][] = []
  for (const [schema, way] of ways) {
    const { fields, values } = levelOf(schemas)(schema)
    if (way.length > 0 && fieldsAt([schema], path, schemas).length > 0) found.push([...way, ...path])
    for (const [name, field] of fields) if (!ways.has(field)) ways.set(field, [...way, name])
    for (const value of values) if (!ways.has(value)) ways.set(value, [...way, ANY_FIELD])
  }
  return found
}

/** Whether the mask takes this field, or one that holds it. */
function covers([step, ...rest]: string[], path: string[]): boolean {
  if (step === undefined) return true
  if (step === ANY_DEPTH) return path.some((_, start) => covers(rest, path.slice(start)))
  // `*` also stands for the items of a list, which are no step of the path.
  if (step === ANY_FIELD && covers(rest, path)) return true
  return path.length > 0 && (step === ANY_FIELD || step === path[0]) && covers(rest, path.slice(1))
}
