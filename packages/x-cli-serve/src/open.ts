// From the command line to a served skill, for the server and the shell client alike.

import { UsageError } from '@x-cli/util'
import type { ServeFlags } from './flags.js'
import { loginCommandFor } from './login/command-line.js'
import type { NodeOptions } from './platform/options.js'
import { readInstallation } from './skill-folder/installation.js'
import { type FolderOptions, type FolderSkill, openSkill } from './skill-folder/skill.js'
import { takeStoreVariable } from './store/location.js'

const LOGIN_SECONDS = 300

/** An installed skill's own flags fill the gaps, but a remote caller gets no project files by them. */
export const withInstalled = (given: ServeFlags): ServeFlags => ({
  ...readInstallation(given.skill)?.flags,
  ...(given.http && { projectFiles: undefined }),
  store: takeStoreVariable(),
  ...given,
})

export function openServed(flags: ServeFlags, more?: FolderOptions): Promise<FolderSkill> {
  return openSkill(flags.skill, { ...catalogueOptions(flags), ...more, watch: flags.watch })
}

function catalogueOptions(flags: ServeFlags): NodeOptions {
  const { baseUrl, authBearer, files, readOnly, include, exclude, validate, retries } = flags
  const { maxReplyBytes, maxReplyChars, relates, lean, dryRun } = flags
  const isRemote = flags.http !== undefined
  return {
    ...(typeof baseUrl === 'object' ? { baseUrls: baseUrl } : { baseUrl }),
    ...{ authBearer, files, readOnly, include, exclude, validate, retries },
    ...{ maxReplyBytes, maxReplyChars, relates, lean, dryRun },
    confirm: flags.confirm,
    roles: flags.roles,
    cliTools: isRemote ? flags.allowCliTools === true : !flags.denyCliTools,
    downloads: flags.downloads ?? (isRemote ? false : undefined),
    projectFiles: flags.projectFiles,
    mock: flags.mock,
    store: flags.store,
    journal: flags.journal,
    scripts: flags.scripts,
    scriptTimeoutMs: flags.scriptTimeout && Math.ceil(flags.scriptTimeout * 1000),
    scriptCalls: flags.scriptCalls,
    scriptMemoryMb: flags.scriptMemory,
    authFile: flags.auth,
    account: flags.account,
    loginCommand: loginCommandFor(flags),
    // A remote caller's browser is on another machine, and its login would be every caller's.
    loginTimeoutMs: isRemote ? undefined : (flags.loginTimeout ?? LOGIN_SECONDS) * 1000,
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
export function stopSignal(): AbortSignal {
  const stop = new AbortController()
  const onSignal = (): void => {
    process.off('SIGTERM', onSignal).off('SIGINT', onSignal)
    stop.abort()
  }
  process.on('SIGTERM', onSignal).on('SIGINT', onSignal)
  return stop.signal
}
