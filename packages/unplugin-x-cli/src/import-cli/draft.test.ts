import { describe, expect, test } from 'vitest'
import { draftTool } from './draft.js'
import { readLayout } from './layout.js'

const SIGNATURES = {
  getopt: '      --help  display this help and exit',
  argparse: '  -h, --help  show this help message and exit',
  click: '  --help  Show this message and exit.',
  cobra: '  -h, --help   help for tool',
  clap: '  -h, --help  Print help',
  commander: '  -h, --help  display help for command',
}
const plain = (value) => JSON.parse(JSON.stringify(value))
const draft = (parser, usage, rows = '') =>
  draftTool(readLayout(`Usage: tool ${usage}\n\nOptions:\n${rows}\n${SIGNATURES[parser]}\n`), [], ['--help'])
const flagsIn = (parser, rows) => draft(parser, '[options] FILE', rows).args.slice(1)

describe('a flag', () => {
  const [text, whole, toggle] = ['string', 'integer', 'boolean'].map((type) => ({ type }))
  test.each([
    ['getopt', '-a, --all  Every one', { flag: '--all', ...toggle }],
    ['getopt', '-., --hidden  Dot files', { flag: '--hidden', ...toggle }],
    ['getopt', '-w, --width=NUM  Wrap', { flag: '--width', ...whole }],
    ['getopt', '-o, --output <file>  Write', { flag: '--output', ...text, separate: true }],
    ['getopt', '-o FILE, --output  Write', { flag: '--output', ...text, separate: true }],
    ['getopt', '-o FILE   --output=FILE   Write', { flag: '--output', ...text }],
    ['getopt', '--a-long-name=DIR keep it in there', { flag: '--a-long-name', ...text }],
    ['getopt', '--tint[=WHEN]  Paint', { flag: '--tint' }],
    ['getopt', '--[no-]wrap  Wrap', { flag: '--wrap', ...toggle, negate: '--no-wrap' }],
    ['getopt', '-size int\n    \tHow many', { flag: '-size', ...whole }],
    ['getopt', '--tag  A label  [string]', { flag: '--tag', ...text, separate: true }],
    ['getopt', '--since <date|age>  From', { flag: '--since', ...text, separate: true }],
    [
      'argparse',
      '-m {fast,slow}, --mode {fast,slow}\n            Pace',
      { flag: '--mode', ...text, enum: ['fast', 'slow'] },
    ],
    ['argparse', '--keep, --no-keep  Keep', { flag: '--keep', ...toggle, negate: '--no-keep' }],
    ['argparse', '--only ID [ID ...]  These', { flag: '--only', ...text }],
    ['argparse', '--wait WAIT  Seconds (default: 5)', { flag: '--wait', type: 'number' }],
    ['click', '--shout / --no-shout  Loud', { flag: '--shout', ...toggle, negate: '--no-shout' }],
    ['click', '--unit [kg|lb]  Unit  [required]', { flag: '--unit', ...text, enum: ['kg', 'lb'], required: true }],
    ['click', '--fast / --safe  Pace', { flag: '--fast', ...toggle, negate: '--safe' }],
    ['getopt', '--ink=INK  Possible values: *red*, blue.', { flag: '--ink', ...text, enum: ['red', 'blue'] }],
    ['click', '--level INTEGER RANGE  Level', { flag: '--level', ...whole }],
    ['cobra', '-l, --label strings   Labels', { flag: '--label', ...text, repeatable: true }],
    ['cobra', '-v, --verbose count   Say more', { flag: '--verbose', ...toggle }],
    ['cobra', '--trial string[="local"]   Try', { flag: '--trial' }],
    ['clap', '-v, --verbose...\n          Say more', { flag: '--verbose', ...toggle }],
    [
      'clap',
      '--ink <INK>\n          Ink\n\n          [possible values: red, blue]',
      { flag: '--ink', ...text, enum: ['red', 'blue'] },
    ],
    [
      'clap',
      '--ink <INK>\n          Ink\n\n          Possible values:\n          - red:  Warm\n          - blue',
      { flag: '--ink', ...text, enum: ['red', 'blue'] },
    ],
    ['commander', '--cup <size>  Cup (choices: "S", "L")', { flag: '--cup', ...text, enum: ['S', 'L'] }],
    ['commander', '--to <names...>  Readers', { flag: '--to', ...text, repeatable: true }],
    ['commander', '--pack [level]  Would take FILE if it stood alone', { flag: '--pack', ...text }],
  ])('%s: %j', (parser, row, expected) => {
    const found = flagsIn(parser, `  ${row}`).map(({ argument: { name, description, ...rest }, omission }) => ({
      ...rest,
      omission,
    }))
    expect(plain(found)).toEqual([expected])
  })

  test.each([
    ['--pair KEY VALUE  Set', /several words/],
    ['-O<level>  Optimise', /touches/],
    ['-n[<n>]  Lines', /touches/],
    ['--pick [NAME]  Pick', /next word/],
    ['--owner user who gets it', /whether it takes a value/],
    ['--hops  maximum hops to follow', /shows none/],
    ['-NUM  Lines', /many flags/],
    ['-0 ... -9  Level', /many flags/],
    ['--KIND-format=FMT  Format', /many flags/],
    ['--lua <path>  Run it with this interpreter', /another program/],
    ['--no-OPTION  Turn it off', /many flags/],
    ['--filter=CMD  Filter', /another program/],
    ['--after=TEXT  Run this shell command afterwards', /another program/],
    ['--upload-pack <path>  Where', /another program/],
    ['-c, --config <key=value>  Set', /another program/],
    ['--edit  Change the note', /another program/],
  ])('%j is left out', (row, reason) => {
    expect(flagsIn('getopt', `  ${row}`).map(({ omission }) => omission)).toEqual([expect.stringMatching(reason)])
  })

  test('a wrapped description that begins with a flag is no flag', () => {
    const rows = '  --one       Goes well with\n              --two, and with a hyphen-\n              ated word'
    expect(flagsIn('getopt', rows).map(({ argument }) => argument.description)).toEqual([
      'Goes well with --two, and with a hyphen-ated word',
    ])
  })

  test('clap 2 is known by its headings', () => {
    const layout = readLayout('USAGE:\n    tool [OPTIONS]\n\nOPTIONS:\n    -g, --glob <GLOB>...  Only these\n')
    expect(draftTool(layout, [], []).args).toMatchObject([{ argument: { repeatable: true }, omission: undefined }])
  })

  test('a deeply indented flag in the column of long flags is no description', () => {
    const rows =
      '  -a,     --all     Every one\n                    of them\n          --top N\n                    Some'
    expect(flagsIn('getopt', rows).map(({ argument }) => argument.flag)).toEqual(['--all', '--top'])
  })

  test('colours and CRLF change nothing', () => {
    const rows = '  -a, --all  Every one\n  --top=N  Only some'
    expect(flagsIn('getopt', rows.replace(/--\w+/g, '\x1b[1m$&\x1b[0m').replace('\n', '\r\n'))).toEqual(
      flagsIn('getopt', rows),
    )
  })
})

test.each([
  ['[OPTION]... SOURCE [DEST]', 'source! dest'],
  ['[-h] [-k KEY] file [file ...]', 'file!*'],
  ['[-h] --key KEY {up,down}', 'choice! --key!'],
  ['SRC [SRC]... DEST', 'src!* dest!'],
  ['[OPTIONS] WORD\n    command | tool [OPTIONS] WORD', 'word!'],
  ['[OPTION]... FILES', 'files!*'],
  ['{some-text} [FILE]', 'some_text! file'],
  ['[-] [FILE]', 'file'],
  ['[flags] [FILE/DIR] ...', 'file_dir*'],
  ['[options] <from> [to...]', 'from! to*'],
  ['[(-k | --key) <key>] [<path>...]', 'path*'],
  ['A B\n   or: tool A... DIR', 'args*'],
  ['[<rev>...] [<path>...]', 'args*'],
  ['[OPTION]... COMMAND [ARG]...', ''],
])('the usage %j', (usage, expected) => {
  const { args } = draft('getopt', usage, '  -k, --key KEY  A key')
  const shown = args
    .filter(({ argument, omission }) => !omission && (!argument.flag || argument.required))
    .map(
      ({ argument: { flag, name, required, repeatable } }) =>
        `${flag ?? name}${required ? '!' : ''}${repeatable ? '*' : ''}`,
    )
  expect(shown.join(' ')).toBe(expected)
})
