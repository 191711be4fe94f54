import type { Ir, SecurityScheme } from '@x-cli/ir'
import {
  type AuthVariable,
  apisOf,
  authVariables,
  isBasic,
  sendsNoRequests,
  takesClientCredentials,
  usableSchemes,
} from '@x-cli/ir'
import { oneLine } from './page/text.js'

const MAX_DESCRIPTION_LENGTH = 200
const LOGIN_PATH = /\/(log-?in|sign-?in|sessions?|authenticate)\/?$/i

const WORDING = {
  en: {
    intro: [
      'Copy this file to auth.yaml beside it, or keep it elsewhere and pass --auth FILE. Never commit it.',
      'Keep one `token` block. Values may name environment variables, as those below do.',
      'The X_CLI_ variables also work with no file at all.',
    ],
    login: 'Log in, and send the token that comes back',
  },
  zh: {
    intro: [
      '把本文件复制为同目录下的 auth.yaml，或放在别处并传入 --auth FILE。切勿提交到版本库。',
      '只保留一个 `token` 块。值可以像下面这样引用环境变量。',
      '只设置 X_CLI_ 开头的变量而不用文件也可以。',
    ],
    login: '先登录，再发送返回的令牌',
  },
}

const PERSONAL_LOGIN = [
  '# Or log in as yourself, with these and then `api.mjs login`:',
  '# kind: oauth2',
  '# grant: authorization_code',
  '# client_id: YOUR_CLIENT',
]

interface Choice {
  title: string
  lines: string[]
}

/** The text of auth.example.yaml: one block for each of the document's schemes, all but the first commented out. */
export function authExample(ir: Ir): string {
  const head = [...WORDING[ir.lang].intro.map(comment), 'version: 1'].join('\n')
  const ofApis = [...apisOf(ir)]
    .filter(([, api]) => !sendsNoRequests(api))
    .map(([name, api]) =>
      name === undefined ? tokenBlocks(api) : `  ${name}:\n${tokenBlocks(api).replace(/^(?=.)/gm, '    ')}`,
    )
  return `${head}\n\n${ir.apis && ofApis.length > 0 ? 'apis:\n' : ''}${ofApis.join('\n\n')}\n`
}

function tokenBlocks(ir: Ir): string {
  const variables = authVariables(ir)
  const choices = preferredSchemes(ir).map(([name, scheme]): Choice => {
    const variable = (part: AuthVariable['part']): string =>
      reference(variables.find((found) => found.scheme === name && found.part === part)?.name)
    return { title: [name, scheme.description].filter(Boolean).join(': '), lines: tokenLines(scheme, variable) }
  })
  const blocks = [...choices, loginChoice(ir)].map(({ title, lines }, index) => {
    const block = ['token:', ...lines.map((line) => `  ${line}`)]
    return [
      comment(oneLine(title).slice(0, MAX_DESCRIPTION_LENGTH).trimEnd()),
      ...(index === 0 ? block : block.map(comment)),
    ].join('\n')
  })
  return blocks.join('\n\n')
}

export const preferredSchemes = (ir: Ir): [string, SecurityScheme][] =>
  usableSchemes(ir).toSorted(([, a], [, b]) => rank(a) - rank(b))

/** Tokens in a header come first: a password is worth more, and a URL ends up in logs. */
function rank(scheme: SecurityScheme): number {
  if (scheme.type === 'apiKey') return scheme.location === 'header' ? 0 : 2
  return isBasic(scheme) ? 1 : 0
}

function tokenLines(scheme: SecurityScheme, variable: (part: AuthVariable['part']) => string): string[] {
  if (isBasic(scheme)) return ['kind: basic', `username: ${variable('username')}`, `password: ${variable('password')}`]
  if (scheme.type === 'apiKey') return keyLines(scheme.location, scheme.name, '', variable('token'))
  if (scheme.type === 'http' && scheme.scheme !== 'bearer') {
    return keyLines('header', 'Authorization', scheme.scheme, variable('token'))
  }
  if (scheme.type !== 'oauth2' || !takesClientCredentials(scheme)) {
    const hasLogin = scheme.type === 'oauth2' ? scheme.user_flow : scheme.type === 'openIdConnect'
    return ['kind: bearer', `bearer: ${variable('token')}`, ...(hasLogin ? PERSONAL_LOGIN : [])]
  }
  return [
    'kind: oauth2',
    `token_url: ${quote(scheme.token_url ?? '')}`,
    `client_id: ${variable('client_id')}`,
    `client_secret: ${variable('client_secret')}`,
    `scopes: [${scheme.scopes.map(quote).join(', ')}]`,
  ]
}

function keyLines(location: string, name: string, prefix: string, value: string): string[] {
  return ['kind: api_key', `in: ${location}`, `name: ${quote(name)}`, `prefix: ${quote(prefix)}`, `value: ${value}`]
}

function loginChoice(ir: Ir): Choice {
  const login = Object.values(ir.endpoints).find(({ method, path }) => method === 'POST' && LOGIN_PATH.test(path))
  const lines = [
    'kind: login',
    'request:',
    `  url: ${quote(login?.path ?? '/login')}`,
    '  body:',
    `    username: ${reference('API_USERNAME')}`,
    `    password: ${reference('API_PASSWORD')}`,
    'response:',
    '  token_path: access_token',
  ]
  return { title: WORDING[ir.lang].login, lines }
}

const reference = (variable: string | undefined): string => `\${${variable}}`
const comment = (line: string): string => `# ${line}`
/** A document's text stays text: it neither ends the line nor names an environment variable. */
const quote = (text: string): string => JSON.stringify(text).replaceAll('${', () => '$${')
