import type { Lang } from '@x-cli/ir'
import { stringifyJson } from '@x-cli/wire'
import type { Elicit } from '../../core/elicitation.js'
import type { Arguments } from '../../core/types.js'

export interface Question {
  lang: Lang
  /** What is to be run. */
  title: string
  /** Its arguments, or a script's code. */
  shown: Arguments | string
  /** What it may call, as often as it likes. */
  calls: string[]
}

const WORDS = {
  en: {
    run: 'The agent wants to run',
    script: 'a script',
    calls: 'It may call these any number of times:',
    allow: 'Allow',
  },
  zh: { run: '智能体请求运行', script: '一段脚本', calls: '它可以任意多次调用：', allow: '允许' },
} satisfies Record<Lang, unknown>

/** They could reorder or hide what the user reads. */
const INVISIBLE = /[^\P{Cc}\n\t]|[\p{Cf}\p{Zl}\p{Zp}]/gu
const escaped = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`

/** Undefined where the client cannot ask. */
export async function askUser(
  { lang, title, shown, calls }: Question,
  elicit: Elicit | undefined,
): Promise<'yes' | 'no' | undefined> {
  if (!elicit) return undefined
  const words = WORDS[lang]
  const isScript = typeof shown === 'string'
  // The agent wrote the last part, so it comes after all that the user must not miss.
  const paragraphs = [
    `${words.run} ${isScript ? words.script : title}`,
    calls.length > 0 && [words.calls, ...calls.map((call) => `- ${call}`)].join('\n'),
    isScript
      ? shown
      : Object.entries(shown)
          .map(([name, value]) => `${name}: ${stringifyJson(value)}`)
          .join('\n'),
  ]
  const answer = await elicit({
    message: paragraphs.filter(Boolean).join('\n\n').replace(INVISIBLE, escaped),
    // A host may accept a form without fields by itself.
    requestedSchema: {
      type: 'object',
      properties: { confirm: { type: 'boolean', title: words.allow } },
      required: ['confirm'],
    },
  })
  return answer && (answer.action === 'accept' && answer.content?.confirm === true ? 'yes' : 'no')
}
