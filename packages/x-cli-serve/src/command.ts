import { type Command, InvalidArgumentError, Option } from 'commander'
import { address, byApi, commaList, httpUrl, repeated, type ServeFlags, seconds, wholeNumber } from './flags.js'
import { HTTP_DEFAULTS } from './host/defaults.js'

const EXAMPLES = `
Examples:
  x-cli-serve api --skill DIR search list pets
  x-cli-serve --skill DIR --mcp --base-url http://127.0.0.1:3000
  x-cli-serve --skill DIR --mcp --http :8080

JSON-RPC methods: ping, search, describe, tool.call, model.call, call, workflow.run, script.run.
Exit codes: 0 done, 1 bad input, 2 bad usage.`

/** Makes a command the runtime: `x-cli-serve`, `x serve`, or the copy that a skill carries. */
export function defineServeCommand(command: Command, defaults: { skill?: string } = {}): Command {
  command
    .summary('run a skill for an agent')
    .description('Run a skill for an agent: JSON-RPC on stdio by default, or MCP, or an HTTP gateway.')
  addServingFlags(command.optionsGroup('Serving:'), defaults.skill)
  addRuntimeFlags(command)
  addAccessFlags(command.optionsGroup('Who may call, with --http:'))
  addLimitFlags(command.optionsGroup('Limits and logs, with --http:'))
  return command
    .optionsGroup('Options:')
    .addHelpText('after', EXAMPLES)
    .action(async (flags: ServeFlags) => {
      const { serve } = await import('./serve.js')
      await serve(flags)
    })
}

/** Those that hold whichever way a call comes in. */
export function addRuntimeFlags(command: Command): void {
  addPolicyFlags(command.optionsGroup('What may be called:'))
  addBackendFlags(command.optionsGroup('Backend:'))
  addReplyFlags(command.optionsGroup('Replies:'))
  command
    .optionsGroup('Plans, journals and counters:')
    .option('--store <dir|url>', 'keep them in this folder or at redis://HOST (or set X_CLI_STORE)')
    .option('--no-journal', 'keep no journal of what runs wrote, so that none can be undone')
}

export function skillOption(ownSkill: string | undefined): Option {
  const skill = new Option('-s, --skill <dir>', "the skill's folder, which holds .x-cli/ir.json").makeOptionMandatory()
  let named: string | undefined
  skill.argParser((dir) => {
    named ??= dir
    if (named === dir) return dir
    throw new InvalidArgumentError(
      'One server runs one skill. Start one for each, or build them as one with the option "apis".',
    )
  })
  return ownSkill ? skill.default(ownSkill, 'the skill that holds this file') : skill
}

function addServingFlags(command: Command, ownSkill: string | undefined): void {
  const tools = new Option('--tools <mode>', 'what MCP lists: every tool, or a few that find and run them')
  command
    .addOption(skillOption(ownSkill))
    .option('--mcp', 'speak MCP, on stdio or with --http')
    .addOption(new Option('--agentic', 'with --http: stand in front of the backend, and explain it').conflicts('mcp'))
    .option('--http <[host]:port>', 'listen there; :PORT is loopback, and :0 picks a free port', address)
    .addOption(tools.choices(['auto', 'all', 'search']))
    .option(
      '--max-schema-bytes <bytes>',
      'shorten the descriptions in a larger schema, and offer describe',
      wholeNumber(1000),
    )
    .option('--no-watch', 'keep serving the same tools when a build rewrites the skill')
}

function addPolicyFlags(command: Command): void {
  command
    .option('--read-only', 'only what changes nothing')
    .option('--include <pattern>', 'only these tools, by tag, path, method or id (repeatable)', repeated)
    .option('--exclude <pattern>', 'not these tools (repeatable)', repeated)
    .addOption(
      new Option('--roles <a,b>', "every caller's roles, for the rule roles (default: none)")
        .argParser(commaList)
        .conflicts('jwtIssuer'),
    )
    .addOption(new Option('--allow-cli-tools', 'run CLI tools over HTTP too').conflicts('denyCliTools'))
    .option('--deny-cli-tools', 'run no CLI tools, on stdio either')
    .addOption(
      new Option(
        '--confirm <mode>',
        "for the rule confirm: elicit takes only a person's answer, argument only _confirm (default: auto, either)",
      ).choices(['auto', 'elicit', 'argument']),
    )
    .option('--scripts', 'take scripts over HTTP too, and in all mode without --lean')
    .option('--no-scripts', 'take no scripts, on stdio either')
    .option('--script-timeout <seconds>', 'the longest that a script may run (default: 60)', seconds)
    .option('--script-calls <count>', 'the most calls of one script (default: 1000)', wholeNumber(1))
    .option('--script-memory <mb>', 'the most memory of one script (default: 128)', wholeNumber(2, 2000))
    .option('--files <dir>', 'let {"$file": path} arguments read in this folder (repeatable)', repeated)
    .option('--project-files <dir>', 'the same, but for no dot-file and nothing in a dot-folder')
    .addOption(
      new Option('--validate <mode>', 'what a call that breaks its schema gets (default: strict)').choices([
        'strict',
        'warn',
        'off',
      ]),
    )
}

function addBackendFlags(command: Command): void {
  command
    .option('--base-url <url>', 'replace every server in the document; with several APIs, NAME=URL for each', byApi)
    .option('--auth <file>', "the credentials file (default: auth.yaml in the skill's folder)")
    .option('--account <name>', 'which of your logins to use, where you have several')
    .option('--login-timeout <seconds>', 'how long a person may take to log in (default: 300)', seconds)
    .option('--auth-bearer <token>', 'send this bearer token to the backend', repeated)
    .option('--auth-header <key=value>', 'send this header to the backend (repeatable)', repeated)
    .option(
      '--extra-header <key=value>',
      "send this header beside any credential, a caller's own too (repeatable)",
      repeated,
    )
    .option('--timeout <seconds>', 'the longest that a request may take, with its body (default: 30)', seconds)
    .option('--retries <count>', 'how often to repeat a failed request, where that is safe', wholeNumber(0))
    .option('--ca <file>', 'trust this certificate authority too (PEM)')
    .option('--cert <file>', 'the client certificate (PEM)')
    .option('--key <file>', "the client certificate's key (PEM)")
    .option('--mock', "put a mock in the backend's place, and run no CLI tool")
    .option('--dry-run', 'answer with the request, redacted, and send nothing')
    .option('--log <file>', 'append a redacted JSON line for each request to the backend')
    .option('--audit <file>', 'append a JSON line for each call: who made it, how, and what refused it')
}

function addReplyFlags(command: Command): void {
  command
    .option('--lean', 'answer over MCP in the short form that is meant for models alone')
    .option('--no-lean', 'answer with the envelope, even if the skill was built with lean')
    .option('--max-reply-chars <count>', 'cut what goes to a model at this many bytes', wholeNumber(1))
    .option('--max-reply-bytes <count>', 'refuse a larger reply of the backend', wholeNumber(1))
    .option('--downloads <dir>', 'save downloads here (default: a temporary folder; base64 over HTTP)')
    .option('--no-downloads', 'return downloads as base64')
    .option('--no-relates', 'leave out the hints on what to call next')
}

function addAccessFlags(command: Command): void {
  command
    .option('--http-token <token>', 'demand this bearer token (repeatable; or set X_CLI_HTTP_TOKEN)', repeated)
    .option('--jwt-issuer <url>', 'demand a JWT of this issuer', httpUrl)
    .option('--jwt-jwks <url|file>', "the issuer's public keys")
    .option('--jwt-audience <audience>', 'the audience that a JWT must name (default: the public URL)')
    .option('--jwt-scope <scope>', 'a scope that every JWT must grant (repeatable)', repeated)
    .option('--jwt-tool-scopes', 'offer each caller only the tools whose scopes, in the document, the JWT grants')
    .option('--jwt-unscoped <pattern>', 'with that, open these tools that name no scope to all (repeatable)', repeated)
    .option('--jwt-roles-claim <claim>', "the claim with a caller's roles, such as realm_access.roles (default: roles)")
    .option('--public-url <url>', 'the URL that callers use, such as https://mcp.example.com/mcp', httpUrl)
    .option('--allow-host <name>', 'answer under this host name too (repeatable)', repeated)
    .option('--allow-origin <origin>', 'answer web pages of this origin (repeatable)', (text, earlier?: string[]) =>
      repeated(httpUrl(text), earlier),
    )
    .option('--credential-header <name>', "the request header that holds each caller's own backend credential", byApi)
}

function addLimitFlags(command: Command): void {
  const { maxBodyBytes, maxConcurrent, rateLimit, drainSeconds } = HTTP_DEFAULTS
  const rate = `requests a minute for each caller; 0 is no limit (default: ${rateLimit}, or 0 on loopback)`
  command
    .option('--max-body-bytes <count>', `the largest request body (default: ${maxBodyBytes})`, wholeNumber(1))
    .option('--max-concurrent <count>', `the most requests at once (default: ${maxConcurrent})`, wholeNumber(1))
    .option('--rate-limit <count>', rate, wholeNumber(0))
    .option('--drain-timeout <seconds>', `how long calls may go on after SIGTERM (default: ${drainSeconds})`, seconds)
    .option('--quiet', 'log no line for each request')
}
