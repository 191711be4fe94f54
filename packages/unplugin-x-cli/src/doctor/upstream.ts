// Whether each MCP server still has the tools that the build recorded.
import { digestTools, fetchListing } from '@x-cli/compiler'
import { type Ir, listServerSecrets, type UpstreamTool } from '@x-cli/ir'
import { withWorkingFolder } from '@x-cli/serve'
import { messageOf } from '@x-cli/util'
import { error, type Finding, ok, warning } from './finding.js'
import type { LocalLaunch } from './launch.js'

const MAX_NAMED = 10

export async function checkUpstreams({ api_tools = [] }: Ir, dir: string, launch: LocalLaunch): Promise<Finding[]> {
  const findings: Finding[] = []
  const env = { ...process.env, ...launch.env }
  const all = launch.args.includes('--mock') ? [] : api_tools.filter((tool) => tool.kind === 'mcp')
  for (const { api, server } of new Map(all.map((tool) => [tool.api, tool])).values()) {
    // A missing secret has a finding of its own.
    if (listServerSecrets(server).some((name) => !env[name])) continue
    if ('command' in server && launch.args.includes('--deny-cli-tools')) continue
    const lead = api ? `${api}: ` : ''
    try {
      const { tools } = await fetchListing(withWorkingFolder(server, dir), launch.cwd, env)
      const changes = describeChanges(
        all.filter((tool) => tool.api === api),
        digestTools(tools),
      )
      findings.push(
        changes
          ? warning(`${lead}The MCP server's tools have changed (${changes}). Build again, and compare with x diff.`)
          : ok(`${lead}The MCP server has the tools that the build recorded.`),
      )
    } catch (fault) {
      findings.push(error(lead + messageOf(fault)))
    }
  }
  return findings
}

function describeChanges(recorded: UpstreamTool[], now: ReturnType<typeof digestTools>): string {
  const changed = recorded.filter(({ name, digests }) => now.get(name)?.own !== digests.own)
  const notes = changed.map(({ name }) => `${name} ${now.has(name) ? 'differs' : 'is gone'}`)
  const hasOtherNames = [...now.values()][0]?.names !== recorded[0]?.digests.names
  return [...notes.slice(0, MAX_NAMED), ...(hasOtherNames ? ['the list of names differs'] : [])].join(', ')
}
