import { docComment, type Endpoint, type Ir, literal } from '@x-cli/ir'
import { separate } from '../encode.js'
import { docText } from './docs.js'
import { createNamer } from './names.js'
import { apiData, operationData, placementsOf } from './operation-data.js'
import { renderProtocolRuntimes } from './protocols.js'
import { CLIENT_RUNTIME, CONDITION_RUNTIME } from './runtime.js'
import { helperTypes, type Method, PRESET_OPTIONS, requiredHeaders, signatureOf } from './signatures.js'

const RESERVED_WORDS = `arguments await break case catch class const continue debugger default delete do else enum eval
  export exports extends false finally for function if implements import in instanceof interface let new null package
  private protected public require return static super switch this throw true try typeof var void while with yield
  api createClient callOperation client args options types`.split(/\s+/)

/** An operation's function must not hide a name that the runtime beside it uses. */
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

/** The parts of index.ts: `createClient`, and each operation as a function that a bundler can keep alone. */
export function mainModule(ir: Ir, methods: Method[]): string[] {
  const protocols = renderProtocolRuntimes(methods.map(({ endpoint }) => endpoint))
  const claim = createNamer(takenNames(protocols))
  const members: string[] = []
  const bindings: string[] = []
  const functions: string[] = []
  for (const method of methods) {
    const { name, endpoint } = method
    const local = claim(name, `${name}_`)
    const doc = docOf(endpoint)
    // In an interface, a bare `new(…)` would declare a constructor.
    members.push(
      `${docComment(doc, '  ')}  ${name === 'new' ? literal(name) : name}${signatureOf(method, 'method')};\n`,
    )
    bindings.push(`    ${name}: (args, options) => ${local}(client, args, options),\n`)
    functions.push(`${docComment(doc)}${local === name ? 'export ' : ''}function ${local}${signatureOf(method, 'function')} {
  return callOperation(api, client, ${operationData(ir, endpoint)}, args, options);
}${local === name ? '' : `\nexport { ${local} as ${name} };`}`)
  }
  // The headers that a client is made with need not be given again.
  const hasPresets = methods.some(({ endpoint }) => requiredHeaders(endpoint).length > 0)
  // `ApiClient` takes its members through Omit, so that a client with presets is still assignable to it.
  const generic = hasPresets ? '<Preset extends string = never>' : ''
  const options = hasPresets ? PRESET_OPTIONS : 'ClientOptions'
  const head = `import type * as types from './types.js';

export type * from './types.js';

${[optionsType(ir), ...helperTypes(methods)].join('\n\n')}

${docComment(docText([`${ir.title} ${ir.version}`]))}export interface ${hasPresets ? `ApiClientWith${generic}` : 'ApiClient'} {
`
  const factory = `}
${hasPresets ? '\nexport interface ApiClient extends Omit<ApiClientWith, never> {}\n' : ''}
export function createClient${generic}(client: ${options} = {}): ApiClient${hasPresets ? 'With<Preset>' : ''} {
  return {
${bindings.join('')}  };
}

`
  const runtime = `

const api: ApiFacts = ${apiData(ir)};

${CLIENT_RUNTIME}
${methods.some(({ endpoint }) => endpoint.rules?.success) ? `\n${CONDITION_RUNTIME}\n` : ''}${protocols}`
  return [head, ...members, factory, ...separate(functions, '\n\n'), runtime]
}

/** For a skill of CLI tools alone. The runtime is left out, since nothing would use it. */
export const EMPTY_MAIN_MODULE = `export type ClientOptions = object;

export type ApiClient = Record<never, never>;

export const createClient: (client?: ClientOptions) => ApiClient = () => ({});
`
