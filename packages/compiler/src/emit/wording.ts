import type { Lang } from '@x-cli/ir'

const en = {
  // The frontmatter.
  purpose: (title: string, abilities: string[]) => `${title}: ${abilities.join('; ') || 'call its operations'}.`,
  verbs: { read: 'read', create: 'create', update: 'update', delete: 'delete', manage: 'manage' },
  all: (items: string[]) => (items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join()),
  doTo: (verbs: string, nouns: string) => `${verbs} ${nouns}`,
  trigger: (title: string) => `Use when a task is about any of these, or names ${title}.`,
  compatibility: (hasApi: boolean, programs: string) =>
    `Needs Node.js 20.19 or later${hasApi ? ', and network access to the API' : ''}.${programs && ` ${en.programs(programs)}`}`,
  programs: (programs: string): string => `These programs must be installed: ${programs}.`,

  // SKILL.md.
  calling: 'Make a call',
  client:
    "Search first: the best hit comes with its arguments. Paths here are from this skill's folder; from elsewhere, write them whole.",
  taskWords: 'THE TASK IN PLAIN WORDS',
  usage: [
    '`call NAME id=7 "body.title=Some text"` prints the data as JSON, and exits 1 on failure. A list or an object is given as JSON. ' +
      '`body.text=@notes.md` sends the text of a file, `@@` is a plain `@`, and `-` reads all arguments as JSON from stdin.',
    '`--select id,owner.name` keeps only those fields. `--all` gets every page. `--out FILE` saves the reply; a file or a text is saved as it came.',
    '`describe NAME [TYPE]` shows the arguments and the reply in full.',
  ],
  script: 'For a count, a bulk change or any job of several calls, write one script. Only what it returns is printed:',
  scriptBody:
    'const items = await api.LIST.all({ … })\nfor (const item of items) await api.EDIT({ id: item.id, body: { … } })\nreturn items.length',
  plans: '`run --plan` previews its writes, `run --apply ID` makes them, `undo RUN` reverts them.',
  notes: 'Good to know',
  files: 'Give a file as `NAME=@path`, or `body.FIELD=@path`.',
  commandFolder: 'Commands run in the current folder: call them from where the task is, with whole paths to the skill.',
  howToSelect:
    'A GraphQL query or mutation gives only scalar fields. Ask for others, as in `--select "*,owner.name"` or `_select`.',
  baseUrl: (url: string) => `Requests go to ${url}. Add \`--base-url URL\` to change that.`,
  apis: (all: string, hostless: string) =>
    `An operation's name begins with its API's: ${all}. \`--base-url API=URL\` sets one's address${hostless && `, and is needed for ${hostless}`}.`,
  noBaseUrl: "Add `--base-url URL` with the API's address. Ask the user if you do not know it.",
  credentials: (variables: string) =>
    `Credentials come from the environment (${variables}) or \`auth.yaml\` (see \`auth.example.yaml\`). Never print them.`,
  serverSecrets: (variables: string) => `Its MCP servers need ${variables} in the environment. Never print them.`,
  tools: 'Tools',
  workflows: 'Workflows',
  commands: 'Commands',
  command: 'Runs',
  seeIndex: (link: string, groups: number) => `Use \`search\`, or browse the ${groups} groups in ${link}.`,
  index: 'the index',
  pageHint: 'Run an example after `node scripts/api.mjs`, with your own values.',

  // A tool's page.
  tool: 'Tool',
  deprecated: 'deprecated',
  arguments: 'Arguments',
  noArguments: 'None.',
  replies: 'Replies',
  replyTypes: 'Reply types',
  otherStatus: 'default',
  steps: 'Steps',
  after: (steps: string) => `after ${steps}`,
  example: 'Example',
  required: 'required',
  sentAs: (name: string) => `sent as ${name}`,
  default: 'default',
  forExample: 'e.g.',
  unique: 'unique',
  length: 'length',
  items: 'items',
  multipleOf: 'multiple of',
  needs: (names: string) => `needs ${names}`,
  option: (number: number) => `Form ${number}`,
  otherKeys: 'any other key',
  type: (name: string) => `Type ${name}`,
  shortened: 'Deeper parts are left out here; `describe` shows them.',
  asAbove: '(as above)',
  colon: ': ',

  // The settings of an MCP bundle.
  baseUrlTitle: 'Base URL',
  baseUrlHint: "The API's address.",
  secretHint: 'Leave it empty if you sign in another way.',
  uploadTitle: 'Folder to upload from',
  uploadHint: 'The agent may use the files in it, except hidden ones. Leave it empty to allow none.',
}

export type Wording = typeof en

const zh: Wording = {
  purpose: (title, abilities) => `${title}：${abilities.join('；') || '调用其操作'}。`,
  verbs: { read: '查询', create: '创建', update: '修改', delete: '删除', manage: '管理' },
  all: (items) => items.join('、'),
  doTo: (verbs, nouns) => `${verbs} ${nouns}`,
  trigger: (title) => `当任务涉及其中任何一项，或提到 ${title} 时使用。`,
  compatibility: (hasApi, programs) =>
    `需要 Node.js 20.19 或更高版本${hasApi ? '，并能通过网络访问该 API' : ''}。${programs && zh.programs(programs)}`,
  programs: (programs) => `必须已安装这些程序：${programs}。`,

  calling: '发起调用',
  client: '先搜索：最匹配的操作会连同参数一起给出。这里的路径相对于本技能的目录；在别处调用时请写完整路径。',
  taskWords: '用自然语言描述任务',
  usage: [
    '`call 名称 id=7 "body.title=一些文字"` 以 JSON 输出数据，失败时退出码为 1。列表和对象写成 JSON。' +
      '`body.text=@notes.md` 发送文件的文本，`@@` 表示 `@` 本身，`-` 从标准输入读取 JSON 形式的全部参数。',
    '`--select id,owner.name` 只保留这些字段。`--all` 取回所有页。`--out 文件` 保存响应；文件和文本按原样保存。',
    '`describe 名称 [类型]` 给出完整的参数和响应。',
  ],
  script: '统计、批量修改或需要多次调用的任务，请写成一个脚本。只有返回值会被输出：',
  scriptBody: en.scriptBody,
  plans: '`run --plan` 预览更改，`run --apply ID` 执行，`undo RUN` 撤销。',
  notes: '须知',
  files: '用 `名称=@路径` 或 `body.字段=@路径` 传入文件。',
  commandFolder: '命令在当前目录下运行：请在任务所在的目录调用，并写出技能的完整路径。',
  howToSelect: 'GraphQL 的查询和变更默认只返回标量字段。其他字段须指定，如 `--select "*,owner.name"` 或 `_select`。',
  baseUrl: (url) => `请求发往 ${url}。加上 \`--base-url URL\` 可更改。`,
  apis: (all, hostless) =>
    `操作名以所属 API 的名称开头：${all}。\`--base-url API=URL\` 指定某个 API 的地址${hostless && `，${hostless} 必须指定`}。`,
  noBaseUrl: '请加上 `--base-url URL` 指定 API 地址；不知道时请询问用户。',
  credentials: (variables) =>
    `凭据来自环境变量（${variables}）或 \`auth.yaml\`（见 \`auth.example.yaml\`）。切勿输出凭据。`,
  serverSecrets: (variables) => `其 MCP 服务器需要环境变量 ${variables}。切勿输出它们的值。`,
  tools: '工具',
  workflows: '工作流',
  commands: '命令',
  command: '运行',
  seeIndex: (link, groups) => `请使用 \`search\`，或在${link}中浏览 ${groups} 个分组。`,
  index: '索引',
  pageHint: '把示例换成你的值，接在 `node scripts/api.mjs` 之后运行。',

  tool: '工具',
  deprecated: '已弃用',
  arguments: '参数',
  noArguments: '无。',
  replies: '响应',
  replyTypes: '响应类型',
  otherStatus: '其他',
  steps: '步骤',
  after: (steps) => `在 ${steps} 之后`,
  example: '示例',
  required: '必填',
  sentAs: (name) => `实际发送为 ${name}`,
  default: '默认',
  forExample: '例如',
  unique: '不可重复',
  length: '长度',
  items: '项数',
  multipleOf: '步长',
  needs: (names) => `需要 ${names}`,
  option: (number) => `形式 ${number}`,
  otherKeys: '其他任意键',
  type: (name) => `类型 ${name}`,
  shortened: '更深的部分已省略，可用 `describe` 查看。',
  asAbove: '（同上）',
  colon: '：',

  baseUrlTitle: '基础 URL',
  baseUrlHint: 'API 的地址。',
  secretHint: '使用其他方式认证时请留空。',
  uploadTitle: '可上传文件的目录',
  uploadHint: '智能体可以使用其中的文件（隐藏文件除外）。留空则不允许任何文件。',
}

export const WORDING: Record<Lang, Wording> = { en, zh }
