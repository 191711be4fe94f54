// Words that people use for what APIs call something else. Nothing here belongs to one API.

/** `act` is any other command, such as "restart the server". */
export type Intent = 'read' | 'create' | 'update' | 'delete' | 'act'

const lines = (text: string): string[][] =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' '))

/** The words that ask for each kind of operation. The first few are those that documents use. */
export const INTENT_WORDS: Record<Exclude<Intent, 'act'>, string[]> = {
  read: `get list 获取 列表 查询 show see view read fetch find retrieve display browse look tell download 查看 看看 列出 显示 查找 详情 哪些`.split(
    ' ',
  ),
  create:
    `create add 创建 添加 新增 new make open file post register submit publish upload insert 新建 增加 建立 提交 发布 注册`.split(
      ' ',
    ),
  update:
    `update edit set 修改 更新 change modify patch rename fix adjust replace close reopen 编辑 更改 设置 重命名 改名 调整 关闭 改 换`.split(
      ' ',
    ),
  delete: `delete remove 删除 drop destroy erase clear purge revoke discard 移除 清除 清理 清空 删掉 去掉 删`.split(
    ' ',
  ),
}

/** Each line's words stand for one another. */
export const SYNONYMS = lines(`
  search find lookup 搜索 查找 检索
  start run trigger execute launch 启动 运行 执行 触发
  stop cancel pause abort halt 停止 取消 暂停
  restart reboot rerun retry 重启 重试
  enable activate 启用 激活
  disable deactivate suspend status 停用 禁用
  copy duplicate clone 复制
  export download backup 导出 下载 备份
  import upload 导入 上传
  login signin authenticate 登录 登陆
  logout signout 退出 注销 登出
  approve review 审批 审核 批准 评审
  assign assignee 分配 指派
  merge 合并
  request 请求
  reset 重置
  test check verify validate 测试 检查 验证
  user account person member 用户 账号 账户 成员 人员
  me current authenticated 当前 个人 我的
  latest newest recent last 最新 最近
  top best highest
  favorite favourite star bookmark 收藏
  similar related alike 相似 相关
  image picture photo avatar thumbnail cover logo icon 图片 照片 头像 封面
  repository repo 仓库 代码库
  organization organisation org 组织
  department dept 部门
  team group 团队 分组
  role 角色
  permission access privilege 权限
  password pwd 密码
  issue bug ticket 问题 工单 议题
  pull pr 拉取
  comment reply 评论 回复 留言
  label tag 标签
  branch 分支
  commit 提交
  release version 版本 发行
  milestone 里程碑
  webhook hook 钩子
  notification alert 通知 提醒 告警
  message 消息
  email mail 邮件 邮箱
  file attachment asset 文件 附件
  folder directory 目录 文件夹
  config configuration setting preference 配置 设置
  log history 日志 历史 记录
  status state health 状态 状况
  statistic stat metric 统计 指标
  task job 任务 作业
  workflow pipeline 工作流 流水线
  project 项目
  application app 应用
  server host machine instance system 服务器 主机 实例 系统
  database db 数据库
  dataset 数据集
  table 表格
  chart graph 图表
  dashboard 仪表盘 看板
  report 报表 报告
  key token secret 密钥 令牌
  variable 变量
  connection 连接
  domain 域名
  menu 菜单
  dictionary dict 字典
  category 分类 类别
  order 订单
  product goods 商品 产品
  customer client 客户
  payment pay 支付 付款
  invoice bill 发票 账单
  address 地址
  article 文章
`)

export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a an the of for to in on at by with from into onto about as and or but then so that this these those it its is are was
  were be been being am do does did have has had can could should would will shall may i we you he she they him her his
  them their our your us some any one ones please want need give what which when where why how much many there here
  called named s t m just also than if up out 的 了 把 和 与 吗 呢 请 个 一个 一下 某个 这个 那个 然后 并且 帮我 给 在 是`.split(
    /\s+/,
  ),
)

/** Verbs of two words, and what documents call them. */
export const PHRASES: [RegExp, string][] = [
  [/\b(?:log|sign)(?:ged|ed)? ?(in|out)\b/gi, 'log$1'],
  [/\b(?:set|spin) up\b/gi, 'create'],
  [/\bback up\b/gi, 'backup'],
  [/\blook (?:up|for)\b/gi, 'find'],
  [/\bturn on\b/gi, 'enable'],
  [/\bturn off\b/gi, 'disable'],
  [/\bwho am i\b/gi, 'get my user'],
]

/** What a pronoun or a question word stands for. */
export const STANDS_FOR: ReadonlyMap<string, string> = new Map([
  ['who', 'person'],
  ['whom', 'person'],
  ['someone', 'person'],
  ['my', 'me'],
  ['mine', 'me'],
  ['myself', 'me'],
  ['谁', 'person'],
])
