// The table's own words. Whatever is about a game comes from the library.

const WORDS = {
  game: ["Game", "ゲーム"],
  difficulty: ["Computer players", "コンピューターの強さ"],
  easy: ["Easy", "やさしい"],
  normal: ["Normal", "ふつう"],
  hard: ["Hard", "つよい"],
  difficultyMeans: [
    "Easy often forgets or misreads, and Normal does now and then. Hard looks ahead.",
    "「やさしい」は忘れたり見間違えたりしがちです。「ふつう」もときどき間違えます。「つよい」は先を読みます。",
  ],
  door: ["Play with friends", "みんなで遊ぶ"],
  seconds: ["Time for each move", "1手の持ち時間"],
  secondsMeans: ["After that, the move is made for you.", "時間が切れると、代わりの手が自動で選ばれます。"],
  someSeconds: ["{0} seconds", "{0}秒"],
  noLimit: ["No limit", "制限なし"],
  openRoom: ["Open a room", "部屋を作る"],
  unreachable: [
    "The server did not answer. If you reach it by a domain name, start it with --origin and that address.",
    "サーバーにつながりません。ドメイン名で開いている場合は、--origin にそのアドレスを付けて起動してください。",
  ],
  otherLanguage: ["日本語", "English"],

  yourName: ["Your name", "あなたの名前"],
  sit: ["Sit down", "席に着く"],
  stand: ["Leave my seat", "席を立つ"],
  join: ["Join the next game", "次のゲームに入る"],
  afresh: ["They have gone: start afresh", "前の人たちは帰ったので、新しく始める"],
  watch: ["Just watch", "見るだけ"],
  start: ["Start", "はじめる"],
  starter: ["{0} starts the game when everyone is here.", "全員そろったら、{0}さんがゲームを始めます。"],
  fill: ["The computer takes the empty seats.", "空いた席にはコンピューターが座ります。"],
  emptySeat: ["empty", "空席"],
  takesTurns: ["plays in a later game", "次以降のゲームで参加"],
  remove: ["Remove", "外す"],
  hasNotice: ["has {0} seconds to answer", "{0}秒以内に応答がなければ外れます"],
  onNotice: ["The others are waiting for you. Go on within {0} seconds, or you lose your seat.", "みんながあなたを待っています。{0}秒以内に進めないと、席を外れます。"],
  earlier: ["Download my earlier match", "前回の記録をダウンロード"],
  invite: ["Invite friends", "友だちを招待"],
  scan: ["Friends scan this, or open the link.", "QRコードを読み取るか、リンクを開いてもらってください。"],
  qr: ["QR code of the link", "リンクのQRコード"],
  onlyHere: [
    "Only this computer can open this link. For friends on your network, run: cardrules serve --host 0.0.0.0",
    "このリンクは、このコンピューターでしか開けません。同じネットワークの人を招くには、cardrules serve --host 0.0.0.0 で起動してください。",
  ],
  watching: ["You are watching.", "観戦中です。"],
  joining: ["You'll play in the next game.", "次のゲームから参加します。"],

  connecting: ["Connecting…", "接続しています…"],
  offline: ["No connection. Trying again…", "接続が切れました。つなぎ直しています…"],
  gone: ["away", "離席中"],
  kept: ["away: bot plays", "離席中・おまかせ"],
  ready: ["ready", "準備OK"],
  keptForYou: ["The computer is playing for you.", "コンピューターが代わりに打っています。"],
  takeBack: ["Take my seat back", "席に戻る"],
  stepAway: ["Let the computer play for me", "コンピューターに任せる"],

  queued: ["Waiting to play: {0}", "順番待ち：{0}"],
  late: ["Too late: {0}", "間に合いませんでした：{0}"],
  changed: ["That had just changed. Press again for: {0}", "ちょうど切り替わったところです。もう一度押すと「{0}」です。"],
  notNow: ["Not now. {0}", "今は選べません。{0}"],
  thatCard: ["that card", "そのカード"],
  nth: ["card {0} from the left", "左から{0}枚目"],

  sheet: ["Log", "経過"],
  more: ["More", "その他"],
  help: ["How to play", "遊び方"],
  close: ["Close", "閉じる"],
  standings: ["Standings", "成績"],
  place: ["Place", "順位"],
  wins: ["Wins", "勝ち"],
  points: ["★ Points", "★ 得点"],
  pointsMean: ["★ Each game gives 1 for first place, 0 for last, and a share in between.", "★ 各ゲームで1位は1点、最下位は0点、その間は順位に応じた点です。"],
  seeTable: ["See the table", "テーブルを見る"],
  next: ["Next game", "次のゲーム"],
  notReady: ["Waiting for {0} to be ready.", "{0}の準備を待っています。"],
  upNext: ["Next to play: {0}.", "次のゲーム：{0}。"],
  and: [", ", "、"],
  download: ["Download the record", "記録をダウンロード"],
  rule: ["Rule", "ルール"],
  allRules: ["All the rules", "すべてのルール"],
  story: ["What has happened", "これまでの出来事"],
  time: ["Time left", "残り時間"],
};

/** @typedef {((key: keyof typeof WORDS, value?: string | number) => string) & {lang: "en" | "ja"}} Say */

/**
 * @template {string} Key
 * @param {Record<Key, string[]>} words English, then Japanese.
 * @param {string} language
 */
export function speaking(words, language) {
  /** @type {"en" | "ja"} */
  const lang = language.toLowerCase().startsWith("ja") ? "ja" : "en";
  /** @type {(key: Key, value?: string | number) => string} */
  const say = (key, value = "") => words[key][lang === "ja" ? 1 : 0].replace("{0}", () => String(value));
  return Object.assign(say, { lang });
}

/** @type {(language: string) => Say} */
export const voice = (language) => speaking(WORDS, language);
