// The copy of a skill that an agent reads.
import { emitFormat, type OutputFile } from '@x-cli/compiler'
import type { Ir } from '@x-cli/ir'
import { INSTALLATION_PATH, type Installation } from '@x-cli/serve'
import { mapValues, own } from '@x-cli/util'

/** Made from the IR, so that any format's folder can be installed, and nothing of the user's, such as auth.yaml, is copied. */
export function installedFiles(
  ir: Ir,
  description: string | undefined,
  installation: Installation,
  runtime: (name: string) => Uint8Array,
): OutputFile[] {
  const files = emitFormat('anthropic', withBaseUrls(ir, installation.baseUrls), {
    options: { description },
    runtime,
    workflowSources: {},
    // The build has shown these warnings already, and a real reporter would put a YAML parser into install.mjs.
    reporter: { error() {}, warn() {} },
  })
  return [...files, { path: INSTALLATION_PATH, content: `${JSON.stringify(installation, null, 2)}\n` }]
}

/** An agent may use the skill's own script, which must not call another backend than the MCP server does. */
export function withBaseUrls(ir: Ir, urls: Installation['baseUrls']): Ir {
  if (Object.keys(urls).length === 0) return ir
  const moved = (endpoints: Ir['endpoints']): Ir['endpoints'] =>
    mapValues(endpoints, (endpoint) => (own(urls, endpoint.api ?? '') ? { ...endpoint, server: undefined } : endpoint))
  return {
    ...ir,
    base_url: own(urls, '') ?? ir.base_url,
    endpoints: moved(ir.endpoints),
    workflow_only: ir.workflow_only && moved(ir.workflow_only),
    apis: ir.apis && mapValues(ir.apis, (api, name) => ({ ...api, base_url: own(urls, name) ?? api.base_url })),
  }
}
