import {
  apisOf,
  authVariables,
  findAuthFileVariables,
  fixedEnvironmentNames,
  type Ir,
  listSkillSecrets,
} from '@x-cli/ir'
import { RUNTIME_PATH } from '../emit/context.js'
import { namePrograms, shortTitle } from '../emit/page/frontmatter.js'
import { takesFiles, webBaseUrl } from '../emit/page/skill.js'
import { WORDING } from '../emit/wording.js'

const SEMVER = /^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(-[\da-z-]+(\.[\da-z-]+)*)?(\+[\da-z.-]+)?$/i

/** A value that the host fills in when it starts the server. */
const placeholder = (name: string): string => `\${${name}}`

/** Something that the host asks its user for, by its name in the environment or on the command line. */
interface Question {
  name: string
  key: string
  setting: object
}

/** The manifest.json of an MCP bundle. The host asks its user for each base URL, credential, variable and folder. */
export function mcpbManifest(ir: Ir, description: string): object {
  const apis = [...apisOf(ir)].filter(
    ([, { domains, workflow_only = {} }]) => domains.length + Object.keys(workflow_only).length > 0,
  )
  const urls = apis.flatMap(([name, api]) => (hasSeveralServers(api) ? [] : baseUrlQuestion(api, name)))
  const credentials = ir.login
    ? findAuthFileVariables(ir.login).map(secretQuestion)
    : apis.flatMap(([name, api]) => credentialQuestions(api, name))
  const variables = [
    ...credentials,
    ...listSkillSecrets(ir).map((name) => secretQuestion({ name })),
    ...ruleQuestions(ir),
  ]
  const folders = takesFiles(ir) ? [folderQuestion(ir)] : []
  const programs = namePrograms(ir)
  const answerTo = ({ key }: Question): string => placeholder(`user_config.${key}`)
  return {
    manifest_version: '0.3',
    name: ir.name,
    display_name: shortTitle(ir),
    version: semverOf(ir.version),
    description,
    ...(programs && { long_description: `${description}\n\n${WORDING[ir.lang].programs(programs)}` }),
    author: { name: shortTitle(ir) },
    server: {
      type: 'node',
      entry_point: RUNTIME_PATH,
      mcp_config: {
        command: 'node',
        args: [
          `${placeholder('__dirname')}/${RUNTIME_PATH}`,
          '--mcp',
          '--lean',
          ...urls.flatMap((url) => ['--base-url', (url.name && `${url.name}=`) + answerTo(url)]),
          ...folders.map((folder) => `${folder.name}=${answerTo(folder)}`),
        ],
        env: Object.fromEntries(variables.map((variable) => [variable.name, answerTo(variable)])),
      },
    },
    tools_generated: true,
    compatibility: { runtimes: { node: '>=20.19.0' } },
    user_config: Object.fromEntries([...urls, ...variables, ...folders].map(({ key, setting }) => [key, setting])),
  }
}

/** `--base-url` would send all operations to one of them. */
const hasSeveralServers = (ir: Ir): boolean =>
  webBaseUrl(ir) !== undefined && Object.values(ir.endpoints).some(({ server }) => server && server !== ir.base_url)

const titled = (title: string, api: string | undefined): string => (api ? `${api}: ${title}` : title)

function baseUrlQuestion(ir: Ir, api: string | undefined): Question {
  const { baseUrlTitle, baseUrlHint: description } = WORDING[ir.lang]
  const setting = {
    type: 'string',
    title: titled(baseUrlTitle, api),
    description,
    required: true,
    default: webBaseUrl(ir),
  }
  return { name: api ?? '', key: api ? `${api}_base_url` : 'base_url', setting }
}

function credentialQuestions(ir: Ir, api: string | undefined): Question[] {
  return authVariables(ir).map(({ name, scheme, part }) => {
    const title = titled(`${scheme}: ${part.replace('_', ' ')}`, api)
    const setting = { type: 'string', title, description: WORDING[ir.lang].secretHint, sensitive: part !== 'username' }
    // Without a default, a host passes the placeholder itself for a field left empty.
    return { name, key: name.toLowerCase(), setting: { ...setting, required: false, default: '' } }
  })
}

function secretQuestion({ name, fallback }: { name: string; fallback?: string }): Question {
  const need = fallback === undefined ? { required: true } : { required: false, default: '' }
  return {
    name,
    key: `secret_${name}`,
    setting: { type: 'string', title: name, description: name, sensitive: true, ...need },
  }
}

function folderQuestion({ lang }: Ir): Question {
  const { uploadTitle: title, uploadHint: description } = WORDING[lang]
  const setting = { type: 'directory', title, description, required: false, default: '' }
  return { name: '--project-files', key: 'upload_folder', setting }
}

const ruleQuestions = (ir: Ir): Question[] =>
  fixedEnvironmentNames(ir).map((name) => ({
    name,
    key: `rule_${name}`,
    setting: { type: 'string', title: name, description: name, required: true },
  }))

/** Hosts want a semantic version, and documents have `v1`, `2.0` or a date. */
function semverOf(version: string): string {
  if (SEMVER.test(version)) return version
  const [major = 0, minor = 0, patch = 0] = (version.match(/\d{1,15}/g) ?? []).map(Number)
  return `${major}.${minor}.${patch}`
}
