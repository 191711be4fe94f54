// The names under which APIs wrap records and page lists. All are folded, as by `foldKey`.
import { foldName } from '../discovery/words.js'

/** Also drops the marks of `$top`, `@odata.count` and `page[size]`. */
export const foldKey = (name: string): string => foldName(name).replace(/[$@[\]]/g, '')

export const WRAPPERS = {
  /** These wrap even beside an `id`, as in Superset's `{id, result}` and TMDB's `{id, page, results}`. */
  sure: ['data', 'result', 'results'],
  /** These hold a record, a list or another wrapper. */
  usual: 'items list records rows content value payload item record entity response embedded hits'.split(' '),
  /** These wrap only a list. */
  ofList: 'values entries entry elements nodes edges objects resources docs pagedata pagelist'.split(' '),
}

/** What a request's body may put around its fields, as JSON:API's `data.attributes` does. */
export const BODY_WRAPPERS = ['data', 'attributes', 'relationships', 'params', 'input']

/** The likeliest first. */
export const WRAPPER_NAMES = Object.values(WRAPPERS).flat()

/** A wrapper's fields that describe the reply, and no record. */
export const ABOUT_THE_REPLY =
  /^(id|code|msg|message|status|success|ok|errors?|meta(data)?|links|header|limit|offset|size|href|hasmore|requestid)$|total|count|pag(e|in)|^next|^prev|cursor/

/** Lists that lie beside a page's items, such as JSON:API's `included` and PageHelper's `navigatepageNums`. */
export const BESIDE_THE_ITEMS =
  /^(errors|warnings|links?|included|includes|facets|aggregations|sorts?|orders?by|schemas|unreachable|.*columns|navigatepagenums)$/

export const PAGING_ARGUMENT_NAMES = {
  cursor:
    /^((next|page|pagination|start|after)?cursor|(next|page|nextpage|continuation|pagination|paging|skip)token|(starting|page)?after|(page)?marker|continue|continuation|bookmark|scrollid)$/,
  page: /^((pagination)?page(number|index|num|no)?|current(page)?)$/,
  offset: /^((page|pagination)?offset|skip(count)?|start(at|index|row|position)|firstresult)$/,
  size: /^((page|pagination)?(size|limit)|(items|results)?perpage|pagelen|max(results|resultcount|items|count|records)|count|top|take)$/,
  /** These two page only together, and only if they are no time. */
  looseOffset: /^(start|from|first)$/,
  looseSize: /^(max|rows|length)$/,
}

export const PAGING_REPLY_NAMES = {
  next: /^(odata)?next(page)?(url|uri|link|href|cursor|token|marker|continuationtoken|offset|start|number|recordsurl)?$/,
  /** The way on, under a name without "next". It may be an object, as DynamoDB's `LastEvaluatedKey` is. */
  continuation: /^(endcursor|lastevaluatedkey|(ms)?continuation(token)?|continue|after)$/,
  /** The way on, or only an echo of the argument. */
  token: /^(page|pagination|paging)?(cursor|marker|bookmark|scrollid)$|^(page|pagination|paging)token$/,
  more: /^(has(more|next)(pages?|items|results|data)?|more(results|itemsincollection)?|istruncated)$/,
  incomplete: /^(truncated|incompleteresults)$/,
  last: /^(is)?last(page)?$/,
  total:
    /^(total(count|results|entries|elements|items|size|records?|rows?|hits|num)?|odatacount|recordsfiltered|numfound)$/,
  pageCount: /^(totalpages?|pagecount|pages|lastpage|numpages)$/,
  pageSize: /^((items)?perpage|pagesize|limit|maxresults|pagelen)$/,
  pageNumber: /^((current)?page(number|index|num|no)?|current|number)$/,
  offset: /^(offset|skip|start(at|index)?)$/,
}
