import { expect, test } from 'vitest'
import { explore } from './explore.js'
import { readLayout } from './layout.js'

async function ask(helps, named = [], helpWords = undefined) {
  const asked = []
  const run = async (argv) => {
    asked.push(argv.join(' '))
    const text = helps[argv.join(' ')]
    return text ? { layout: readLayout(text) } : { fault: 'No help.' }
  }
  const { drafts, notes } = await explore(run, named, helpWords)
  return { asked, notes, drafts, tools: drafts.map(({ subcommand }) => subcommand.join(' ')) }
}

test.each([
  ['argparse', 'usage: pot [-h] {fill} ...\n\npositional arguments:\n  {fill}\n    fill   Fill it'],
  ['argparse, with no rows', 'usage: pot [-h] {fill} ...\n\npositional arguments:\n  {fill}'],
  ['click', 'Usage: pot COMMAND\n\nOptions:\n  --help  Show this message and exit.\n\nCommands:\n  fill  Fill it'],
  ['cobra', 'Usage:\n  pot [command]\n\nAvailable Commands:\n  fill   Fill it\n  help   Help\n  completion  Scripts'],
  ['clap', 'Usage: pot <COMMAND>\n\nCommands:\n  fill  Fill it\n  help  Help\n\nOptions:\n  -h, --help  Print help'],
  [
    'commander',
    'Usage: pot [command]\n\nOptions:\n  -h, --help  display help for command\n\nCommands:\n  fill|f [options] <cup>  Fill it',
  ],
  ['a hint', 'Usage: pot COMMAND\n\nCommands:\n  fill  Fill it\n\nSee "pot COMMAND --help".'],
])('the subcommands that %s lists are asked', async (_, root) => {
  const { asked, tools } = await ask({ '--help': root, 'fill --help': 'Usage: pot fill CUP' })
  expect({ asked, tools }).toEqual({ asked: ['--help', 'fill --help'], tools: ['fill'] })
})

test('a subcommand of a script, which may ignore --help, is not run', async () => {
  const { asked, drafts } = await ask({
    '--help': 'Usage: pot COMMAND\n\nCommands:\n  fill   Fill it\n  smash  End it',
  })
  expect(asked).toEqual(['--help'])
  expect(drafts[0].args[0].argument.enum).toEqual(['fill', 'smash'])
})

test('a program that also works without a subcommand keeps its own positionals', async () => {
  const { drafts } = await ask({ '--help': 'Usage: pot [CUP]\n       pot COMMAND\n\nCommands:\n  clean  Clean it' })
  expect(drafts.map(({ args }) => args.map(({ argument }) => argument.name))).toEqual([['cup']])
})

test('-h is tried only when it is given', async () => {
  const helps = { '-h': 'Usage: pot CUP' }
  await expect(ask(helps)).rejects.toThrow('--help-with')
  expect((await ask(helps, [], ['-h'])).asked).toEqual(['-h'])
})

test("a subcommand that prints its parent's help is refused", async () => {
  const root = 'Usage: pot [--hot] WORD'
  await expect(ask({ '--help': root, 'fil --help': root }, [['fil']])).rejects.toThrow('"fil" has no help of its own')
})

test('subcommands that only the usage shows get their own flags, and are not run', async () => {
  const { asked, drafts } = await ask({ '--help': 'Usage: pot fill [--hot] <cup>\n   or: pot pour [--slow]' })
  expect(asked).toEqual(['--help'])
  expect(drafts.map(({ subcommand, args }) => [...subcommand, ...args.map(({ argument }) => argument.name)])).toEqual([
    ['fill', 'cup', 'hot'],
    ['pour', 'slow'],
  ])
})
