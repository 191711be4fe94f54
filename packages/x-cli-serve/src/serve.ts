import v8 from 'node:v8'
import type { ServedSkill } from '@x-cli/runtime'
import { UsageError } from '@x-cli/util'
import type { ServeFlags } from './flags.js'
import type { NodeOptions } from './platform/options.js'
import { openStdio } from './rpc/lines.js'
import { installedFlags } from './skill-folder/installation.js'
import { openSkill } from './skill-folder/skill.js'

type Transport = (skill: ServedSkill, stop: AbortSignal) => Promise<void>

const NEEDS_HTTP = /^(agentic|httpToken|jwt|publicUrl|allow(Host|Origin)|credential|max(Body|Concurrent)|rate|drain)/

/** Serves a skill until its input ends or a signal stops it. */
export async function serve(given: ServeFlags): Promise<void> {
  const installed = installedFlags(given.skill)
  // A remote caller gets none of the project's files unless the command line says so.
  const flags = { ...installed, ...(given.http && { projectFiles: undefined }), ...given }
  checkUsage(flags)
  // A log line that nobody reads is no reason to drop calls.
  process.stderr.on('error', () => {})
  const transport = await chooseTransport(flags)
  const skill = await openSkill(flags.skill, { ...catalogueOptions(flags), watch: flags.watch })
  // Optimising undici's WebAssembly parser costs much memory and processor time, and makes no call faster.
  v8.setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up')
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
  const stray = Object.keys(flags).find((name) => NEEDS_HTTP.test(name))
  if (stray) throw new UsageError(`--${stray.replace(/[A-Z]/g, '-$&').toLowerCase()} needs --http [HOST]:PORT.`)
}

async function chooseTransport(flags: ServeFlags): Promise<Transport> {
  const { http } = flags
  if (http) {
    const { prepareHost } = await import('./host/host.js')
    return prepareHost({ ...flags, http })
  }
  if (flags.mcp) {
    const { serveMcpStdio } = await import('./mcp/stdio.js')
    return (skill, stop) => serveMcpStdio({ skill, tools: flags.tools, offered: new Set() }, openStdio(stop))
  }
  const { serveRpc } = await import('./rpc/server.js')
  return (skill, stop) => serveRpc(skill, openStdio(stop))
}

function catalogueOptions(flags: ServeFlags): NodeOptions {
  const { baseUrl, authBearer, files, readOnly, include, exclude, validate, retries } = flags
  const { maxReplyBytes, maxReplyChars, relates, lean, dryRun } = flags
  const isRemote = flags.http !== undefined
  return {
    ...{ baseUrl, authBearer, files, readOnly, include, exclude, validate, retries },
    ...{ maxReplyBytes, maxReplyChars, relates, lean, dryRun },
    confirm: flags.confirm,
    cliTools: isRemote ? flags.allowCliTools === true : !flags.denyCliTools,
    downloads: flags.downloads ?? (isRemote ? false : undefined),
    projectFiles: flags.projectFiles,
    mock: flags.mock,
    authFile: flags.auth,
    authHeaders: flags.authHeader,
    extraHeaders: flags.extraHeader && Object.fromEntries(flags.extraHeader.map(headerPair)),
    timeoutMs: flags.timeout && Math.ceil(flags.timeout * 1000),
    caFile: flags.ca,
    certFile: flags.cert,
    keyFile: flags.key,
    logFile: flags.log,
    auditFile: flags.audit,
  }
}

function headerPair(text: string): [string, string] {
  const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? []
  if (!name) throw new UsageError('--extra-header takes KEY=VALUE.')
  return [name.trim(), value]
}

/** The first signal asks for an orderly end. A second one finds no listener, and ends the process at once. */
function stopSignal(): AbortSignal {
  const stop = new AbortController()
  const onSignal = (): void => {
    process.off('SIGTERM', onSignal).off('SIGINT', onSignal)
    stop.abort()
  }
  process.on('SIGTERM', onSignal).on('SIGINT', onSignal)
  return stop.signal
}
