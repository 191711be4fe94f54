import type { ServedSkill } from '@x-cli/runtime'
import { UsageError } from '@x-cli/util'
import type { ServeFlags } from './flags.js'
import { openServed, stopSignal, withInstalled } from './open.js'
import { openStdio } from './rpc/lines.js'

type Transport = (skill: ServedSkill, stop: AbortSignal) => Promise<void>

const NEEDS_HTTP = /^(agentic|httpToken|jwt|publicUrl|allow(Host|Origin)|credential|max(Body|Concurrent)|rate|drain)/

/** Serves a skill until its input ends or a signal stops it. */
export async function serve(given: ServeFlags): Promise<void> {
  const flags = withInstalled(given)
  checkUsage(flags)
  const transport = await chooseTransport(flags)
  const skill = await openServed(flags)
  try {
    await transport(skill, stopSignal())
  } finally {
    await skill.close()
  }
}

function checkUsage(flags: ServeFlags): void {
  if (flags.http) {
    if (!flags.mcp && !flags.agentic) throw new UsageError('--http needs --mcp or --agentic, to say what it serves.')
    return
  }
  const httpFlag = Object.keys(flags).find((name) => NEEDS_HTTP.test(name))
  if (httpFlag) throw new UsageError(`--${httpFlag.replace(/[A-Z]/g, '-$&').toLowerCase()} needs --http [HOST]:PORT.`)
}

async function chooseTransport(flags: ServeFlags): Promise<Transport> {
  const { http } = flags
  if (http) {
    const { prepareHost } = await import('./host/host.js')
    return prepareHost({ ...flags, http })
  }
  if (flags.mcp) {
    const { serveMcpStdio } = await import('./mcp/stdio.js')
    return (skill, stop) =>
      serveMcpStdio(
        {
          skill,
          tools: flags.tools,
          maxSchemaBytes: flags.maxSchemaBytes,
          scripts: flags.scripts ?? 'auto',
          offered: new Set(),
        },
        openStdio(stop),
      )
  }
  const { serveRpc } = await import('./rpc/server.js')
  return (skill, stop) => serveRpc(skill, openStdio(stop))
}
