// From the option `mcp` to what the IR holds of a server.
import fs from 'node:fs'
import path from 'node:path'
import { listServerSecrets, listServerTexts, type McpServer, parseServerText } from '@x-cli/ir'
import { ifPossible, messageOf, namesCredential, namesSecret } from '@x-cli/util'
import type { Project } from '../load/inputs.js'
import { observe } from '../load/observe.js'
import type { McpOptions } from '../options.js'

/** A match fails the build, so only a name that ends in a plain word for a secret counts. */
const isSecretName = (name: string): boolean =>
  namesCredential(name) || /(^|[^a-z])pat$/i.test(name) || (/(^|[^a-z])(pass|key)$/i.test(name) && namesSecret(name))
const MIN_SECRET_LENGTH = 8
const FLAG_WORD = /^(--[\w-]+|\w+(?==))(?:=(.*))?$/s
/** `Name: value`, alone or after `--flag=`. mcp-remote takes headers so, and fills in a `${VARIABLE}` itself. */
const HEADER_WORD = /^(?:--[\w-]+=)?([\w-]+):(?!.*\$\{)\s*(.*)$/s
const URL_PASSWORD = /\w:\/\/[^\s/:@]*:[^\s/@]+@/

/** Undefined, and reported, if the option has a mistake. */
export function readServer(options: McpOptions, { root, reporter }: Project): McpServer | undefined {
  const { server, faults } = findServer(options, root)
  for (const fault of faults) reporter.error('invalid-option', `In "mcp": ${fault}`)
  return faults.length > 0 ? undefined : server
}

export const findServer = (options: McpOptions, root: string): { server: McpServer; faults: string[] } =>
  observe('server', [options, root], () => {
    const timeout = options.timeout && { timeout_ms: options.timeout * 1000 }
    const server: McpServer =
      'url' in options
        ? { url: options.url, headers: options.headers ?? {}, ...timeout }
        : { ...locate(options, root), ...timeout }
    return { server, faults: findFaults(server, root) }
  })

function locate(
  { command, args = [], env = {}, cwd }: Extract<McpOptions, { command: string }>,
  root: string,
): McpServer {
  const words = [...(/[\\/]/.test(command) ? [command] : []), ...args]
  const isInProject = (file: string): boolean => !path.isAbsolute(file) && fs.existsSync(path.resolve(root, file))
  const paths = cwd
    ? [cwd, ...words.filter((word) => !path.isAbsolute(word)).map((word) => path.posix.join(cwd, word))]
    : words
  const project_paths = [...new Set(paths.filter((file) => file !== '' && isInProject(file)))]
  return { command, args, env, ...(cwd && { cwd }), ...(project_paths.length > 0 && { project_paths }) }
}

function findFaults(server: McpServer, root: string): string[] {
  try {
    const unset = listServerSecrets(server).filter((name) => !process.env[name])
    const isLost = 'command' in server && !fs.existsSync(path.resolve(root, server.cwd ?? '.'))
    return [
      ...unset.map((name) => `the build asks the server for its tools, so it needs the variable ${name}.`),
      ...(isLost ? ['the folder "cwd" does not exist.'] : []),
      ...findWrittenSecrets(server).map(
        (place) =>
          `${place} would be written into the skill. Put it in a variable, and write $secret.NAME, or {{ $secret.NAME }} within a text.`,
      ),
    ]
  } catch (error) {
    return [messageOf(error)]
  }
}

/** A config is code, so `process.env.TOKEN` there arrives as plain text. */
function findWrittenSecrets(server: McpServer): string[] {
  const isWritten = (text: string): boolean => 'literal' in parseServerText(text)
  const texts = listServerTexts(server)
  const copied = Object.entries(process.env).filter(
    ([name, value = '']) =>
      isSecretName(name) &&
      value.length >= MIN_SECRET_LENGTH &&
      texts.some((text) => text.includes(value)) &&
      !fs.existsSync(value),
  )
  const named = listNamedValues(server).filter(
    ([name, value]) =>
      isSecretName(name) && value.length >= MIN_SECRET_LENGTH && isWritten(value) && !fs.existsSync(value),
  )
  const hasPassword = texts.some((text) => URL_PASSWORD.test(text.replace(/\{\{.*?\}\}/g, '')))
  return [
    ...new Set([...copied, ...named].map(([name]) => `the value of ${name}`)),
    ...(hasPassword ? ['the password in a URL'] : []),
  ]
}

function listNamedValues(server: McpServer): [name: string, value: string][] {
  const queries = listServerTexts(server).flatMap((text) => [...(ifPossible(() => new URL(text).searchParams) ?? [])])
  if ('url' in server) return [...Object.entries(server.headers), ...queries]
  const flags = server.args.flatMap((word, at) =>
    [FLAG_WORD, HEADER_WORD].flatMap((pattern): [string, string][] => {
      const [, name, value = server.args[at + 1] ?? ''] = pattern.exec(word) ?? []
      return name && !value.startsWith('--') ? [[name, value]] : []
    }),
  )
  return [...Object.entries(server.env), ...flags, ...queries]
}
