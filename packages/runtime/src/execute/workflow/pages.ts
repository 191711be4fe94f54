// A `for_each` over the reply of a paged listing goes over the items of every page.

import {
  BODY_ARG,
  type Endpoint,
  findRole,
  isReading,
  LINK_ARG,
  type Param,
  positionFields,
  type RequestParts,
  type Role,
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
import type { Run, StepValues } from './types.js'

/** These may mean "only so many", where `per_page` means only the length of a page. */
const BOUNDS = /limit|top|take|max|count/
const MAX_LENGTH = 2 ** 27

/** Where a step's reply is a page: the keys of its list. */
export function findPageKeys(step: Step, values: StepValues, { runner: { ir } }: Run): string[] | undefined {
  const tool = targetOf(step, ir)
  const role = tool && findRole(ir, tool)
  if (!isReading(role) || step.for_each || (values.response?.status ?? 0) >= 300) return undefined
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

/** The step's values, with the items of all pages in place of the first page's. */
export async function readAllPages(
  step: Step,
  values: StepValues,
  keys: string[],
  maxItems: number,
  run: Run,
  context: CallContext,
): Promise<StepValues> {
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
  let all: unknown[] = []
  for await (const { items } of walkListing(listing, first, { ir, fetchPage, maxLength: MAX_LENGTH }, context.signal)) {
    all = all.concat(items)
    if (all.length > (bound ?? Number.POSITIVE_INFINITY))
      throw new StepFailure(
        `"${step.name}" asks for ${bound} items, and ${shortNameOf(ir, listing)} has more. None was run. ` +
          'For all of them, leave the limit out. For only these, also give the first page or offset, or an empty cursor.',
      )
    if (all.length > maxItems)
      throw new StepFailure(`Its "for_each" has more than ${maxItems} items, which is "max_items". None was run.`)
  }
  return { ...values, response: { ...values.response, body: withValueAt(values.response?.body, keys, all) } }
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
