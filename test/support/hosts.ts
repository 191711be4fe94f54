// A user's machine: a project and a home of its own, so that no test touches a real agent's config.
import { emit, x } from './commands.js'
import { fixture, scratch } from './files.js'

const HOME_VARIABLES = [
  'CLAUDE_CONFIG_DIR',
  'CODEX_HOME',
  'GEMINI_CLI_HOME',
  'X_CLI_HOME',
  'XDG_CONFIG_HOME',
  'XDG_STATE_HOME',
  'APPDATA',
  'LOCALAPPDATA',
]

export const petstore = fixture('petstore/openapi.yaml')
export const builtPets = (format = 'all') => emit(petstore, '--format', format, '--name', 'pets')

export function machine(files = {}) {
  const [project, home] = [scratch(files), scratch()]
  const env = { ...Object.fromEntries(HOME_VARIABLES.map((name) => [name, undefined])), HOME: home, USERPROFILE: home }
  const run = (args, more = {}, cwd = project) => x(args, { cwd, env: { ...env, ...more } })
  return { project, home, env, run, install: (...args) => run(['install', ...args]) }
}

/** An API with a key, at an address where nothing listens. */
export const keyedDocument = (
  title = 'shop',
  paths = { '/orders': { get: { operationId: 'listOrders', responses: { 200: { description: 'ok' } } } } },
) =>
  JSON.stringify({
    openapi: '3.1.0',
    info: { title, version: '1' },
    servers: [{ url: 'http://127.0.0.1:9' }],
    security: [{ key: [] }],
    components: { securitySchemes: { key: { type: 'apiKey', in: 'header', name: 'X-Key' } } },
    paths,
  })
