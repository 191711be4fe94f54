import type { Lang } from '@x-cli/ir'

const en = {
  // The frontmatter.
  purpose: (title: string, tools: number) => `Calls ${title} (${tools} ${tools === 1 ? 'tool' : 'tools'}).`,
  covers: (topics: string[]) => `Covers ${topics.join(', ')}.`,
  trigger: (title: string) => `Use when a task needs to read or change data in ${title}, or to run one of its actions.`,
  compatibility: (hasApi: boolean) =>
    `Needs Node.js 20.19 or later, and ${hasApi ? 'network access to the API' : 'the programs that it runs'}.`,

  // SKILL.md.
  calling: 'Make a call',
  pipe: "From this skill's folder, pipe in one JSON-RPC request per line:",
  result:
    'The result is `{data, error, meta, relates}`. `relates` offers next steps: call one with its `id` as `name`, ' +
    'and add to its `args` what its `schema` still needs.',
  otherMethods: 'To find a tool, send these as `method` and `params`:',
  search: '`search`, `{"query":"the task in plain words"}`: the best tools first.',
  describe: '`describe`, `{"id":"…"}`: its arguments and reply as TypeScript.',
  notes: 'Good to know',
  flatArguments: 'Arguments are flat: one for each parameter, and `body` for the request body.',
  select: 'Add `"_select":["id","owner.name"]` to the arguments to get only those fields of a reply.',
  files: 'A file is `{"$file":"path"}` (add `--files DIR` to allow its folder) or `{"$base64":"…","filename":"…"}`.',
  commandFolder: 'Commands run in the current folder: call them from where the task is, with whole paths to the skill.',
  baseUrl: (url: string) => `Requests go to ${url}. Add \`--base-url URL\` to change that.`,
  noBaseUrl: "Add `--base-url URL` with the API's address. Ask the user if you do not know it.",
  credentials: (variables: string) =>
    `Credentials come from the environment (${variables}) or \`auth.yaml\` (see \`auth.example.yaml\`). Never print them.`,
  tools: 'Tools',
  workflows: 'Workflows',
  commands: 'Commands',
  command: 'Runs',
  seeIndex: (link: string, groups: number) => `Use \`search\`, or browse the ${groups} groups in ${link}.`,
  index: 'the index',
  pageHint: 'Send an example as the `params` of `tool.call`, with your own values.',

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
}

export type Wording = typeof en

const zh: Wording = {
  purpose: (title, tools) => `调用 ${title}（${tools} 个工具）。`,
  covers: (topics) => `涵盖：${topics.join('、')}。`,
  trigger: (title) => `当任务需要查询或修改 ${title} 的数据，或执行其中的操作时使用。`,
  compatibility: (hasApi) =>
    `需要 Node.js 20.19 或更高版本，${hasApi ? '并能通过网络访问该 API' : '以及它所运行的程序'}。`,

  calling: '发起调用',
  pipe: '在本技能的目录下，通过管道传入 JSON-RPC 请求，每行一个：',
  result:
    '结果是 `{data, error, meta, relates}`。`relates` 给出可做的下一步：把其中一项的 `id` 作为 `name`，' +
    '并按它的 `schema` 补全 `args` 即可调用。',
  otherMethods: '查找工具时，使用以下 `method` 和 `params`：',
  search: '`search`，`{"query":"用自然语言描述任务"}`：最匹配的工具在前。',
  describe: '`describe`，`{"id":"…"}`：以 TypeScript 给出参数和响应。',
  notes: '须知',
  flatArguments: '参数是扁平的：每个接口参数一项，请求体放在 `body` 中。',
  select: '在参数中加上 `"_select":["id","owner.name"]`，可只返回响应中的这些字段。',
  files: '文件写作 `{"$file":"路径"}`（需加 `--files DIR` 允许其目录）或 `{"$base64":"…","filename":"…"}`。',
  commandFolder: '命令在当前目录下运行：请在任务所在的目录调用，并写出技能的完整路径。',
  baseUrl: (url) => `请求发往 ${url}。加上 \`--base-url URL\` 可更改。`,
  noBaseUrl: '请加上 `--base-url URL` 指定 API 地址；不知道时请询问用户。',
  credentials: (variables) =>
    `凭据来自环境变量（${variables}）或 \`auth.yaml\`（见 \`auth.example.yaml\`）。切勿输出凭据。`,
  tools: '工具',
  workflows: '工作流',
  commands: '命令',
  command: '运行',
  seeIndex: (link, groups) => `请使用 \`search\`，或在${link}中浏览 ${groups} 个分组。`,
  index: '索引',
  pageHint: '把示例换成你的值，作为 `tool.call` 的 `params` 发送。',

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
}

export const WORDING: Record<Lang, Wording> = { en, zh }
