import type { Ir } from '@x-cli/ir'
import { authVariables } from '@x-cli/ir'
import { RUNTIME_PATH } from '../emit/context.js'
import { shortTitle } from '../emit/page/frontmatter.js'
import { webBaseUrl } from '../emit/page/skill.js'
import { WORDING } from '../emit/wording.js'

const SEMVER = /^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(-[\da-z-]+(\.[\da-z-]+)*)?(\+[\da-z.-]+)?$/i

/** A value that the host fills in when it starts the server. */
const placeholder = (name: string): string => `\${${name}}`

/** The manifest.json of an MCP bundle. The host asks its user for the base URL and the credentials. */
export function mcpbManifest(ir: Ir, description: string): object {
  const words = WORDING[ir.lang]
  const hasApi = ir.domains.length > 0
  const asksForUrl = hasApi && !hasSeveralServers(ir)
  const variables = hasApi ? authVariables(ir) : []
  const secrets = variables.map(({ name, scheme, part }) => {
    const setting = { type: 'string', title: `${scheme}: ${part.replace('_', ' ')}`, description: words.secretHint }
    // Without a default, a host passes the placeholder itself for a field left empty.
    return [name.toLowerCase(), { ...setting, sensitive: part !== 'username', required: false, default: '' }]
  })
  return {
    manifest_version: '0.3',
    name: ir.name,
    display_name: shortTitle(ir),
    version: semverOf(ir.version),
    description,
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
          ...(asksForUrl ? ['--base-url', placeholder('user_config.base_url')] : []),
        ],
        env: Object.fromEntries(variables.map(({ name }) => [name, placeholder(`user_config.${name.toLowerCase()}`)])),
      },
    },
    tools_generated: true,
    compatibility: { runtimes: { node: '>=20.19.0' } },
    user_config: { ...(asksForUrl && { base_url: baseUrlSetting(ir) }), ...Object.fromEntries(secrets) },
  }
}

/** `--base-url` would send all operations to one of them. */
const hasSeveralServers = (ir: Ir): boolean =>
  webBaseUrl(ir) !== undefined && Object.values(ir.endpoints).some(({ server }) => server && server !== ir.base_url)

function baseUrlSetting(ir: Ir): object {
  const { baseUrlTitle: title, baseUrlHint: description } = WORDING[ir.lang]
  return { type: 'string', title, description, required: true, default: webBaseUrl(ir) }
}

/** Hosts want a semantic version, and documents have `v1`, `2.0` or a date. */
function semverOf(version: string): string {
  if (SEMVER.test(version)) return version
  const [major = 0, minor = 0, patch = 0] = (version.match(/\d{1,15}/g) ?? []).map(Number)
  return `${major}.${minor}.${patch}`
}
