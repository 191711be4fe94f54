import type { Romanise } from '@x-cli/ir'

const HAN = /\p{Script=Han}+/gu
const NOT_ASCII = /\P{ASCII}+/gu

/** Can write these texts in Latin letters. The dictionaries are large, so each is loaded only if a text needs it. */
export async function romaniserFor(texts: string[]): Promise<Romanise> {
  const foreign = texts.join('').match(NOT_ASCII)?.join('') ?? ''
  const others = foreign.replace(HAN, '')
  const chinese = others === foreign ? undefined : await import('pinyin-pro')
  const general = others === '' ? undefined : await import('any-ascii')
  return (text) =>
    text
      .replace(HAN, (run) => ` ${chinese?.pinyin(run, { toneType: 'none', v: true }) ?? run} `)
      .normalize('NFC')
      .replace(NOT_ASCII, (run) => general?.default(run).replace(/['`]/g, '') ?? run)
}
