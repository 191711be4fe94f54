import { docComment, type Endpoint, type Ir, listSequels, literal } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import { separate } from '../encode.js'
import { docText } from './docs.js'
import { renderEnum } from './enums.js'
import { renderListingData, renderPagedOperation } from './listings.js'
import { createNamer, type Namer } from './names.js'
import { apiData, placementsOf, renderOperation } from './operation-data.js'
import { findProtocolPaging, renderProtocolRuntimes } from './protocols.js'
import { listQueryFunctions, type QuerySettings, renderQueryRuntime } from './query-options.js'
import { CLIENT_RUNTIME, CONDITION_RUNTIME, renderListingRuntime } from './runtime.js'
import type { SchemaTypes } from './schema-types.js'
import {
  CLIENT_THROWS,
  helperTypes,
  type Method,
  PRESET_OPTIONS,
  renderListingTypes,
  requiredHeaders,
  signatureOf,
} from './signatures.js'

const RESERVED_WORDS = `arguments await break case catch class const continue debugger default delete do else enum eval
  export exports extends false finally for function if implements import in instanceof interface let new null package
  private protected public require return static super switch this throw true try typeof var void while with yield
  api createClient callOperation client args options types Lowercase Omit`.split(/\s+/)

/** An operation's function or an enum must not hide a name that the runtime beside it uses. */
const takenNames = (more: string): string[] => [
  ...RESERVED_WORDS,
  ...(`${CLIENT_RUNTIME} ${CONDITION_RUNTIME} ${more}`.match(/\w+/g) ?? []),
]

function docOf({ summary, description, method, path, deprecated }: Endpoint): string {
  return docText([summary, description, `\`${method} ${path}\``], [deprecated && '@deprecated'])
}

function optionsType(ir: Ir): string {
  const names = placementsOf(ir).map(([name]) => literal(name))
  const byScheme = names.length > 0 ? ` | { [Scheme in ${names.join(' | ')}]?: CredentialSource }` : ''
  return `export type ClientOptions = Connection<CredentialSource${byScheme}>;`
}

const exportFunction = (name: string, local: string, doc: string, rest: string): string =>
  `${docComment(doc)}${local === name ? `export function ${name}${rest}` : `function ${local}${rest}\nexport { ${local} as ${name} };`}`

/** Names the function that gives an operation's `PagedOperation`. Listings share those, and each is added to `functions` once. */
function createDescriber(
  ir: Ir,
  locals: Map<Endpoint, string>,
  claim: Namer,
  functions: string[],
): (endpoint: Endpoint) => string {
  return memoize((endpoint: Endpoint) => {
    const call = locals.get(endpoint) as string
    const name = claim(`${call}$`)
    functions.push(`const ${name} = (): PagedOperation => (${renderPagedOperation(ir, endpoint, call)});`)
    return `${name}()`
  })
}

/** The parts of index.ts: `createClient`, and each operation as a function that a bundler can keep alone. */
export function mainModule(ir: Ir, methods: Method[], enums: SchemaTypes['enums'], query?: QuerySettings): string[] {
  const protocols = renderProtocolRuntimes(methods.map(({ endpoint }) => endpoint))
  const listed = methods.find(({ listing }) => listing)
  const listings = listed ? `\n${renderListingRuntime(findProtocolPaging(listed.endpoint))}\n` : ''
  const queries = query ? renderQueryRuntime(methods) : ''
  const helpers = helperTypes(methods)
  const claim = createNamer(takenNames([protocols, listings, queries, ...helpers].join(' ')))
  const locals = new Map(methods.map(({ endpoint, name }) => [endpoint, claim(name, `${name}_`)]))
  const members: string[] = []
  const bindings: string[] = []
  const functions = enums.flatMap(([name, schema]) => renderEnum(name, schema, claim))
  const describe = createDescriber(ir, locals, claim, functions)
  for (const method of methods) {
    const { name, endpoint, listing } = method
    const local = locals.get(endpoint) as string
    const doc = docOf(endpoint)
    const body = `return callOperation(api, client, ${renderOperation(ir, endpoint, listing !== undefined)}, args, options);`
    functions.push(exportFunction(name, local, doc, `${signatureOf(method, 'function')} {\n  ${body}\n}`))
    let [member, binding] = [signatureOf(method, 'method'), `bindOperation(client, ${local})`]
    let pages = ''
    if (listing) {
      const { type, signature } = renderListingTypes(ir, method, listing.role)
      const operations = [endpoint, ...listSequels(ir, listing.role)].map(describe)
      const create = `return createListing(client, loadPaging, () => (${renderListingData(name, listing.role, operations)}));`
      pages = claim(listing.name, `${listing.name}_`)
      functions.push(exportFunction(listing.name, pages, `The pages of \`${name}\`.`, `${signature} {\n  ${create}\n}`))
      member = `: { ${member} } & ${type}`
      binding = `Object.assign(${binding}, ${pages}(client))`
    }
    for (const { name, code } of query ? listQueryFunctions(ir, method, { call: local, pages }, query) : []) {
      functions.push(exportFunction(name, claim(name, `${name}_`), '', code))
    }
    // In an interface, a bare `new(…)` would declare a constructor.
    members.push(`${docComment(doc, '  ')}  ${name === 'new' ? literal(name) : name}${member};\n`)
    bindings.push(`    ${name}: ${binding},\n`)
  }
  // The headers that a client is made with need not be given again.
  const hasPresets = methods.some(({ endpoint }) => requiredHeaders(endpoint).length > 0)
  // `ApiClient` takes its members through Omit, so that a client with presets is still assignable to it.
  const generic = `<${hasPresets ? 'Preset extends string = never, ' : ''}${CLIENT_THROWS}>`
  const options = `${hasPresets ? PRESET_OPTIONS : 'ClientOptions'} & Throwing<ClientThrows>`
  const head = `import type * as types from './types.js';

export type * from './types.js';

${[optionsType(ir), ...helpers].join('\n\n')}

${docComment(docText([`${ir.title} ${ir.version}`]))}export interface ${hasPresets ? 'ApiClientWith' : 'ApiClient'}${generic} {
`
  const factory = `}
${hasPresets ? `\nexport interface ApiClient<${CLIENT_THROWS}> extends Omit<ApiClientWith<never, ClientThrows>, never> {}\n` : ''}
export function createClient${generic}(client: ${options} = {}): ApiClient${hasPresets ? 'With<Preset, ' : '<'}ClientThrows> {
  return {
${bindings.join('')}  };
}

`
  const runtime = `

const api: ApiFacts = ${apiData(ir)};

${CLIENT_RUNTIME}
${methods.some(({ endpoint }) => endpoint.rules?.success) ? `\n${CONDITION_RUNTIME}\n` : ''}${protocols}${listings}${queries}`
  return [head, ...members, factory, ...separate(functions, '\n\n'), runtime]
}

/** For a skill of CLI tools alone. The runtime is left out, since nothing would use it. */
export const EMPTY_MAIN_MODULE = `export type ClientOptions = object;

export type ApiClient = Record<never, never>;

export const createClient: (client?: ClientOptions) => ApiClient = () => ({});
`
