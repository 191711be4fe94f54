// Words that people use for what APIs call something else. Nothing here belongs to one API.

/** `act` is any other command, such as "restart the server". */
export type Intent = 'read' | 'create' | 'update' | 'delete' | 'act'

const lines = (text: string): string[][] =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' '))

const words = (text: string): string[] => text.trim().split(/\s+/)

/** The words that ask for each kind of operation. */
const INTENT_WORDS = {
  read: words(`get list show see view read fetch find search retrieve display browse look tell download inspect describe
    获取 列表 查询 查看 看看 列出 显示 查找 搜索 详情 哪些`),
  create: words(`create add new open file post register submit publish upload insert
    创建 添加 新增 新建 增加 建立 提交 发布 注册`),
  update: words(`update edit set change modify patch rename fix adjust replace close reopen mark
    修改 更新 编辑 更改 设置 重命名 改名 调整 关闭 改 换`),
  delete: words(`delete remove drop destroy erase clear purge prune clean wipe revoke discard kick undo
    删除 移除 清除 清理 清空 删掉 去掉 删`),
  act: words(`make send start stop restart run rerun trigger execute cancel kill pause resume enable disable approve reject
    block assign invite archive move copy merge reset restore refresh sync scale deploy share attach detach`),
}

export const INTENTS: ReadonlyMap<string, Intent> = new Map(
  Object.entries(INTENT_WORDS).flatMap(([intent, verbs]) => verbs.map((verb) => [verb, intent as Intent] as const)),
)

/** The verbs that say no more than which kind of operation is wanted. */
export const COMMON_VERBS: ReadonlySet<string> = new Set(
  words(`get list show see view read fetch find retrieve return display look tell create add new make post put
    update edit set change modify patch delete remove 获取 列表 查询 查看 看看 列出 显示 哪些 创建 添加 新增 新建 增加 建立
    修改 更新 编辑 更改 改 删除 移除 删掉 去掉 删`),
)

/** What documents call each kind of operation. */
export const DOCUMENT_VERBS = {
  read: words('get list 获取 列表 查询'),
  create: words('create add 创建 添加 新增'),
  update: words('update edit set 修改 更新'),
  delete: words('delete remove 删除'),
  act: [],
}

/** Each line's words stand for one another. */
export const SYNONYMS = lines(`
  search find lookup query filter 搜索 查找 检索
  start run trigger execute exec launch dispatch 启动 运行 执行 触发
  stop cancel pause abort halt kill terminate end 停止 取消 暂停
  restart reboot rerun retry 重启 重试
  enable activate 启用 激活
  disable deactivate suspend block ban 停用 禁用 封禁
  copy duplicate clone replicate 复制
  export download backup 导出 下载 备份
  import upload 导入 上传
  login signin authenticate 登录 登陆
  logout signout 退出 注销 登出
  approve review 审批 审核 批准 评审
  assign assignee 分配 指派
  merge 合并
  request 请求
  reset rotate regenerate 重置
  refresh sync resync reload 刷新 同步
  restore recover undo 恢复
  send 发送
  buy purchase 购买
  zip archive compress 压缩
  diff compare 比较
  price cost 价格
  test check verify validate 测试 检查 验证
  user account person people member 用户 账号 账户 成员 人员
  me current authenticated 当前 个人 我的
  latest newest recent last 最新 最近
  favorite favourite star bookmark 收藏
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
  version revision
  milestone 里程碑
  webhook hook 钩子
  notification alert 通知 提醒 告警
  message 消息
  email mail 邮件 邮箱
  email message
  conversation thread 会话
  file attachment asset 文件 附件
  folder directory 目录 文件夹
  config configuration setting preference 配置 设置
  log history audit event activity 日志 历史 记录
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
  draft 草稿
  deployment deploy 部署
  build 构建
  environment env 环境
  container 容器
  image 镜像
  cluster 集群
  node 节点
  network 网络
  volume disk 存储卷 磁盘
  snapshot 快照
  certificate cert 证书
  service 服务
  queue 队列
  cache 缓存
  index 索引
  field column 字段
  template 模板
  policy 策略
  rule 规则
  plugin extension 插件
  resource 资源
  device 设备
  tenant 租户
  workspace 工作区 工作空间
  library 库
  document doc 文档
  page 页面
  link url 链接
  video 视频
  event 事件
  meeting 会议
  calendar 日历
  schedule 日程 定时
  contact 联系人
  employee staff 员工
  position post 岗位 职位
  company 公司 企业
  contract 合同
  subscription subscribe 订阅
  refund 退款
  balance 余额
  transaction 交易
  coupon discount 优惠券 折扣
  cart 购物车
  inventory stock 库存
  shipment shipping delivery 物流 发货
  invite invitation 邀请
  share 分享 共享
  move transfer 移动 转移
  lock 锁定
  name 名称
  channel room 频道
  firewall 防火墙
  count total number 数量 总数
  type kind 类型
  size resize scale 大小
  region location zone 区域 地区
  follow watch subscribe follower watcher subscriber 关注
  member participant attendee collaborator
  mute silence 静音 禁言
  attach mount connect link 挂载 绑定
  detach unmount disconnect unlink 卸载 解绑
  resume unpause continue restart
  shutdown poweroff stop 关机
  boot poweron start 开机
  rebuild reinstall recreate
  upgrade update
  complete finish done resolve 完成
  reject decline deny 拒绝 驳回
  accept approve confirm 确认
  send publish deliver post
  preview render 预览
  notify notification webhook
  rollback revert restore 回滚
  trash recycle deleted 回收站
  popular top trending 热门
  similar related 相似 相关
  ssl tls https certificate
  health alive ping heartbeat
  usage quota consumption 用量 配额
  dependency blocker depend 依赖
  dispute chargeback
  charge payment
  booking appointment reservation 预约
  submission entry response
  profile me
  note comment 备注
  content body text 内容
  autocomplete typeahead suggest
`)

export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a an the of for to in on at by with from into onto about as and or but then so that this these those it its is are was
  were be been being am do does did have has had can could should would will shall may i we you he she they him her his
  them their our your us some any one ones please want need give who whom someone 谁 what which when where why how much many there here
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
  [/\bturn on\b/gi, 'enable start'],
  [/\bturn off\b/gi, 'disable stop'],
  [/\bhow many\b/gi, 'get count'],
  [/\b(?:tear|take) down\b|\bget rid of\b/gi, 'delete'],
  [/\bwho am i\b/gi, 'get my user'],
]

/** The caller, whom documents call "me" or the current user. */
export const STANDS_FOR: ReadonlyMap<string, string> = new Map([
  ['my', 'me'],
  ['mine', 'me'],
  ['myself', 'me'],
])
