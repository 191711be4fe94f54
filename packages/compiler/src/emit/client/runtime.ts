// A client imports no package, so it carries wire's source. It is one file, because only a file with no relative
// import loads alike under every bundler, under Node's type stripping and in Deno.
import compare from '../../../../ir/src/expression/compare.ts?raw'
import condition from '../../../../ir/src/expression/condition.ts?raw'
import reference from '../../../../ir/src/expression/reference.ts?raw'
import http from '../../../../ir/src/http.ts?raw'
import paging from '../../../../runtime/src/execute/pages/client.ts?line'
import records from '../../../../util/src/records.ts?raw'
import comparisons from '../../../../util/src/values.ts?raw'
import body from '../../../../wire/src/body.ts?raw'
import bodyFormat from '../../../../wire/src/body-format.ts?raw'
import client from '../../../../wire/src/client.ts?raw'
import clientAuth from '../../../../wire/src/client-auth.ts?raw'
import clientListing from '../../../../wire/src/client-listing.ts?raw'
import clientRedirect from '../../../../wire/src/client-redirect.ts?raw'
import content from '../../../../wire/src/content.ts?raw'
import contentParameter from '../../../../wire/src/content-parameter.ts?raw'
import empty from '../../../../wire/src/empty.ts?raw'
import failureReport from '../../../../wire/src/failure-report.ts?raw'
import form from '../../../../wire/src/form.ts?raw'
import headers from '../../../../wire/src/headers.ts?raw'
import json from '../../../../wire/src/json.ts?raw'
import judge from '../../../../wire/src/judge.ts?raw'
import mediaType from '../../../../wire/src/media-type.ts?raw'
import multipart from '../../../../wire/src/multipart.ts?raw'
import percent from '../../../../wire/src/percent.ts?raw'
import query from '../../../../wire/src/query.ts?raw'
import reply from '../../../../wire/src/reply.ts?raw'
import request from '../../../../wire/src/request.ts?raw'
import rison from '../../../../wire/src/rison.ts?raw'
import split from '../../../../wire/src/split.ts?raw'
import styles from '../../../../wire/src/styles.ts?raw'
import target from '../../../../wire/src/target.ts?raw'
import values from '../../../../wire/src/values.ts?raw'
import writers from '../../../../wire/src/writers.ts?raw'
import toolServer from './tool-server.ts?raw'

const IMPORT = /^(?:import|export) (?:type )?\{[^}]*\} from '.*'\n/gm
const FILE_COMMENT = /^(?:\/\/.*\n)+/
const EXPORTED = /^export (?=(?:async )?\w+ (\w+))/gm

/** The files as one module, which exports only the given names. */
export function join(sources: string[], exported: string[]): string {
  const bodies = sources.map((source) =>
    source.replaceAll('\r\n', '\n').replace(FILE_COMMENT, '').replace(IMPORT, '').trim(),
  )
  return bodies.join('\n\n').replace(EXPORTED, (keyword, name: string) => (exported.includes(name) ? keyword : ''))
}

export const RUNTIME_EXPORTS = ['ApiCredential', 'ApiResult', 'ArgumentError', 'CallOptions', 'ReplyError', 'StatusIn']

const VALUES = [json, mediaType, values, rison, content, percent, styles]
const WIRE = [
  ...VALUES,
  form,
  contentParameter,
  empty,
  multipart,
  bodyFormat,
  body,
  query,
  target,
  headers,
  writers,
  request,
  reply,
  failureReport,
  judge,
]

/** Strict projects refuse a declaration that nothing uses, and `typeof` counts as a use that no bundler sees. */
export const CLIENT_RUNTIME = `${join([http, ...WIRE, split, clientAuth, clientRedirect, client], RUNTIME_EXPORTS)}

void (null as [typeof buildRequest, typeof buildTarget, typeof hasOwnSyntax] | null);`

/**
 * What walks a listing. It is no module of its own, since `import()` fails in a Rollup build of one file.
 * A bundler drops it unless `createClient` or a listing's pages are imported, and it is evaluated on first use.
 */
export const renderListingRuntime = (bundle = paging): string => `${join([clientListing], [])}

let loadedPaging: ClientPaging | undefined;

function loadPaging(): ClientPaging {
  if (loadedPaging) return loadedPaging;
  // @ts-ignore The paging code of x-cli's runtime, as minified JavaScript.
  ${bundle.trim()} return (loadedPaging = bundled.createPaging() as ClientPaging);
}`

/** The named declarations of a file, in which blank lines part them. */
export function pick(source: string, names: string[]): string {
  const declarations = source.split(/\r?\n\r?\n(?=\S)/)
  return declarations.filter((text) => names.includes(/^(?:export )?\w+ (\w+)/m.exec(text)?.[1] ?? '')).join('\n\n')
}

export const EQUALITY_RUNTIME = join([pick(records, ['isRecord']), pick(comparisons, ['isSameScalar', 'isEqual'])], [])

/** What evaluates a condition. Only a client with a `success` rule carries it. */
export const CONDITION_RUNTIME = join(
  [
    pick(records, ['isRecord']),
    pick(comparisons, ['isEqual']),
    pick(reference, ['Reference', 'Scope', 'EVERY_ITEM', 'resolveReference', 'follow', 'followEach']),
    compare,
    pick(condition, ['Comparison', 'Condition', 'evaluateCondition', 'valueIn']),
  ],
  [],
)

export const TOOLS_RUNTIME = join([json, toolServer], ['ToolCallOptions', 'ToolResult', 'ToolsOptions'])
