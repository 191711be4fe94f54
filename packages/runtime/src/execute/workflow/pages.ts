// Reads the other pages of a listing, where a workflow uses a step's list as a whole.

import {
  BODY_ARG,
  type Endpoint,
  EVERY_ITEM,
  findRole,
  isReading,
  LINK_ARG,
  type Param,
  positionFields,
  type RequestParts,
  type Role,
  type Scope,
  type Step,
  shortNameOf,
  targetOf,
} from '@x-cli/ir'
import { valueAt, withValueAt } from '@x-cli/util'
import { PART_OF } from '@x-cli/wire'
import type { Arguments, CallContext, Outcome } from '../../core/types.js'
import { fieldName, givenValue } from '../../discovery/paging/arguments.js'
import { readListingPage } from '../../discovery/paging/page.js'
import { walkListing } from '../pages/listing.js'
import { StepFailure } from './failure.js'
import type { ListUse } from './list-uses.js'
import type { Run, StepValues } from './types.js'

/** These may mean "only so many", where `per_page` means only the length of a page. */
const BOUNDS = /limit|top|take|max|count/
const MAX_LENGTH = 2 ** 27

interface Source {
  step: Step
  values: StepValues
  /** From the reply to its list. */
  keys: string[]
}

/** By the body of a page, and by its list, so that it is also known as the output of another workflow. */
const sources = new WeakMap<object, Source>()
/** The lists in which loops have gathered their replies, any of which may be a page. */
export const gatheredReplies = new WeakSet<unknown[]>()

/** Remembers a step's reply if it may be one page of several. */
export function notePage(step: Step, values: StepValues, run: Run): void {
  const keys = findPageKeys(step, values, run)
  if (!keys) return
  const body = values.response?.body
  for (const value of [body, valueAt(body, keys)])
    if (typeof value === 'object' && value !== null) sources.set(value, { step, values, keys })
}

/** The scope in which each page that is used holds the items of all pages. */
export async function withAllPages(uses: ListUse[], before: Scope, run: Run, context: CallContext): Promise<Scope> {
  async function complete(root: unknown, { path, maxItems, settledAbove = Infinity }: ListUse): Promise<unknown> {
    const [toList, [key, ...inItem]] = splitAtList(root, path)
    const list = valueAt(root, toList)
    const isWhole = key === undefined || key === EVERY_ITEM || key === 'length'
    if (!Array.isArray(list) || !gatheredReplies.has(list)) {
      const isSettled = !isWhole || (Array.isArray(list) && list.length > settledAbove)
      const source = isSettled ? undefined : findSource(root, toList)
      const items = source && (await readAllPages(source, maxItems, run, context))
      return items ? withValueAt(root, toList, items) : root
    }
    // A loop over the replies says by `$item` what it uses of each.
    if (key === 'length' || (key === undefined && maxItems !== undefined)) return root
    const use = { path: inItem, settledAbove, maxItems: isWhole ? undefined : maxItems }
    const replies: unknown[] = []
    for (const [at, reply] of list.entries())
      replies.push(isWhole || key === `${at}` ? await complete(reply, use) : reply)
    gatheredReplies.add(replies)
    return withValueAt(root, toList, replies)
  }

  let scope = before
  for (const use of uses) scope = (await complete(scope, use)) as Scope
  return scope
}

/** The keys up to the first list, or to where a reply has left its list out, and the keys after that. */
function splitAtList(root: unknown, path: string[]): [string[], string[]] {
  const end = path.findIndex(
    (key, at) =>
      key === EVERY_ITEM ||
      (key === 'length' && at === path.length - 1) ||
      Array.isArray(valueAt(root, path.slice(0, at))),
  )
  return end < 0 ? [path, []] : [path.slice(0, end), path.slice(end)]
}

/** A path to something beside the list has none. */
function findSource(root: unknown, path: string[]): Source | undefined {
  for (let end = 0; end <= path.length; end++) {
    const value = valueAt(root, path.slice(0, end))
    const source = sources.get(value as object)
    const rest = Array.isArray(value) ? [] : source?.keys
    if (source && rest?.join('.') === path.slice(end).join('.')) return source
  }
  return undefined
}

function findPageKeys(step: Step, values: StepValues, { runner: { ir } }: Run): string[] | undefined {
  const tool = targetOf(step, ir)
  const role = tool && findRole(ir, tool)
  if (!isReading(role) || (values.response?.status ?? 0) >= 300) return undefined
  const args = flatten(role.endpoint, values.request as RequestParts)
  // A step that names its page wants that page, and so does one with a bound and no position to name.
  const positions = positionFields(role.paging)
  if (positions.some((field) => givenValue(args, field) !== undefined)) return undefined
  if (positions.length === 0 && readBound(role, args) !== undefined) return undefined
  const { list, next, doubt, total, gap } = readListingPage(
    role,
    args,
    { headers: {}, body: null, ...values.response },
    {},
  )
  return (next ?? doubt ?? gap ?? (total ?? 0) > (list?.items.length ?? 0)) ? (list?.keys ?? role.wrapper) : undefined
}

/** `maxItems` is a loop's. Outside a loop, a limit in the listing's step means only so many, and nothing is read. */
async function readAllPages(
  { step, values }: Source,
  maxItems: number | undefined,
  run: Run,
  context: CallContext,
): Promise<unknown[] | undefined> {
  const { ir, invoke, parse } = run.runner
  const listing = targetOf(step, ir) as Endpoint
  const given = values.request as RequestParts
  const first = flatten(listing, given)
  const fetchPage = async (args: Arguments, endpoint: Endpoint): Promise<Outcome> => {
    if (args === first) return { ...values.response, truncated: values.truncated, arguments: first } as Outcome
    if (--run.budget.calls < 0)
      throw new StepFailure(`The pages of "${step.name}" take more calls than a run may make.`)
    const parts = toParts(endpoint, args, endpoint === listing ? given : {})
    return { ...(await invoke(parse(endpoint, { parts }, { ...context, checks: step.checks }))), arguments: args }
  }
  const bound = readBound(findRole(ir, listing), first)
  if (maxItems === undefined && bound !== undefined) return undefined
  const all: unknown[] = []
  const pager = { ir, fetchPage, maxLength: MAX_LENGTH, isEager: bound === undefined }
  for await (const { items } of walkListing(listing, first, pager, context.signal)) {
    for (const item of items) all.push(item)
    if (all.length > (bound ?? Number.POSITIVE_INFINITY))
      throw new StepFailure(
        `"${step.name}" asks for ${bound} items, and ${shortNameOf(ir, listing)} has more. None was run. ` +
          'For all of them, leave the limit out. For only these, also give the first page or offset, or an empty cursor.',
      )
    if (maxItems !== undefined && all.length > maxItems)
      throw new StepFailure(`Its "for_each" has more than ${maxItems} items, which is "max_items". None was run.`)
  }
  return all
}

function readBound({ paging = {} }: Role, args: Arguments): number | undefined {
  const field = [paging.size, paging.offset_size].find((each) => givenValue(args, each) != null)
  return BOUNDS.test(fieldName(field)) ? Number(givenValue(args, field)) : undefined
}

const locateParam = ({ location, name }: Param): string[] => [
  PART_OF[location],
  location === 'header' ? name.toLowerCase() : name,
]

function flatten({ params }: Endpoint, parts: RequestParts): Arguments {
  const entries = params.map((param) => [param.arg, valueAt(parts, locateParam(param))])
  return Object.fromEntries([...entries, [BODY_ARG, parts.body]].filter(([, value]) => value !== undefined))
}

/** `given` holds what the step sends and the document does not declare. */
function toParts({ params }: Endpoint, args: Arguments, given: RequestParts): RequestParts {
  const parts = { ...given, query: { ...given.query, ...(args[LINK_ARG] as object) }, body: args[BODY_ARG] }
  return params.reduce((outer, param) => withValueAt(outer, locateParam(param), args[param.arg]) as typeof parts, parts)
}
