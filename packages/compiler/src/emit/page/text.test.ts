import { execaSync } from 'execa'
import { expect, test } from 'vitest'
import { shellCall } from './command.js'
import { code, inline, link, prose, withoutLoaderSyntax } from './text.js'

test.each([
  ['# Filters\r\nText\r\n===', '\\# Filters\nText\n\\==='],
  ['- # A heading in a list', '- \\# A heading in a list'],
  ['<!-- draft', '\\<!-- draft'],
  ['```sh\n# kept\n<b>', '```sh\n# kept\n<b>\n```'],
  ['~~~\n```\n~~~\nafter', '````\n```\n````\nafter'],
  ['[a](other.md) [b](https://example.com)', '[a\\](other.md) [b](https://example.com)'],
  ['`List<T>` or List<T>, a < b', '`List<T>` or List\\<T>, a < b'],
  ['| a | b |\n|---|---|', '| a | b |\n|---|---|'],
])('the prose %j stays text', (text, written) => {
  expect(prose(text)).toBe(written)
})

test('text inside a line neither ends it nor leaves code open', () => {
  expect(inline('one\n\n# two `three')).toBe('one # two \\`three')
  expect(code('a`b\nc')).toBe('`` a`b c ``')
  expect(link('a] [b', 'dir/宠 (1)#.md')).toBe('[a\\] \\[b](dir/宠%20%281%29%23.md)')
})

test("a loader's syntax is escaped once", () => {
  expect(withoutLoaderSyntax('$1 \\$2 $ARGUMENTS $file !`date` ```!')).toBe(
    '\\$1 \\$2 \\$ARGUMENTS $file \\!`date` ```\\!',
  )
})

test.skipIf(process.platform === 'win32')('an example reaches the runtime unchanged through a shell', () => {
  const args = { text: 'it\'s "$1" `date` $(date) \\n\n宠物 %s !' }
  const line = withoutLoaderSyntax(shellCall('a', args, 'sh -c cat'))
  expect(JSON.parse(execaSync('sh', ['-c', line]).stdout)).toEqual(args)
})

test.each([
  [{ id: 7, title: "It's @ 完成" }, `call a id=7 'title=It'\\''s @ 完成'`],
  [{ to: '@ada', body: { name: 'rex', tags: ['a'] } }, `call a 'to=@@ada' body.name=rex 'body.tags=["a"]'`],
  [{ body: { version: '1.10' } }, `call a 'body={"version":"1.10"}'`],
  [{ body: { files: [{ $file: 'a.png' }] } }, `call a 'body.files.0=@a.png'`],
])('the example %j is written as the shell client reads it', (args, line) => {
  expect(shellCall('a', args)).toBe(line)
})
