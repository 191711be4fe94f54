import { type Ir, listSecretNames } from '@x-cli/ir'
import { locateHelpers } from '@x-cli/serve'
import { type Finding, warning } from './finding.js'
import type { LocalLaunch } from './launch.js'

/**
 * Reports the imported flags that a program's help no longer has. A tool that was written by hand is not checked: its
 * program may ignore `--help` and do its work, or take flags that its help never listed.
 */
export async function findLostFlags({ cli_tools }: Ir, dir: string, launch: LocalLaunch): Promise<Finding[]> {
  const findings: Finding[] = []
  const secrets = cli_tools.flatMap(listSecretNames)
  const env = Object.fromEntries(Object.entries(launch.env).filter(([name]) => !secrets.includes(name)))
  for (const tool of cli_tools) {
    const { id, command, help } = tool
    if (!help) continue
    const [{ runHelp }, { readFlags }] = await Promise.all([
      import('../import-cli/run-help.js'),
      import('../import-cli/flags.js'),
    ])
    const result = await runHelp(locateHelpers(tool, dir).command, help.argv, { cwd: launch.cwd, env })
    if ('fault' in result) {
      if (!result.isMissing) findings.push(warning(`The flags of "${id}" were not checked. ${result.fault}`))
      continue
    }
    const listed = readFlags(result.layout).flatMap(({ spellings }) => spellings)
    const lost = help.flags.filter((flag) => !listed.includes(flag))
    const line = [command, ...help.argv].join(' ')
    if (lost.length > 0) findings.push(warning(`"${id}" uses ${lost.join(', ')}, which "${line}" no longer lists.`))
  }
  return findings
}
