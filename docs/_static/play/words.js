// The page's own words. Whatever is about a game comes from the library.

const WORDS = {
  downloading: ["Fetching Python…", "Pythonを読み込んでいます…"],
  starting: ["Starting Python…", "Pythonを起動しています…"],
  broken: ["The game could not be loaded or run. Try reloading.", "ゲームを動かせませんでした。再読み込みしてください。"],
  game: ["Game", "ゲーム"],
  difficulty: ["Opponents", "相手の強さ"],
  easy: ["Easy", "やさしい"],
  normal: ["Normal", "ふつう"],
  hard: ["Hard", "つよい"],
  timed: ["Real races (untick to take your time)", "早い者勝ちをリアルタイムで（外すと時間無制限）"],
  start: ["Start", "はじめる"],
  back: ["Back to my game", "ゲームに戻る"],
  open: ["Open a record…", "記録を開く…"],
  menu: ["Menu", "メニュー"],
  hint: ["Hint", "ヒント"],
  odds: ["From all that you have seen", "ここまでに見たことから分かる確率"],
  advice: ["Our search bot would choose: ", "探索ボットのおすすめ："],
  next: ["Next game", "次のゲーム"],
  download: ["Download the record", "記録をダウンロード"],
  rule: ["Read the rule", "ルールを読む"],
  story: ["What has happened, the latest first", "これまでの出来事（新しい順）"],
  time: ["Time left", "残り時間"],
  eyes: ["Seen by", "視点"],
  everything: ["All cards", "すべて"],
  earlier: ["Back", "戻る"],
  later: ["Next", "進む"],
  step: ["Step", "手順"],
  unreadable: ["That record cannot be read.", "この記録は読み込めません。"],
  lost: ["Your saved game could not be resumed.", "保存されたゲームを再開できませんでした。"],
};

export const lang = document.documentElement.lang === "ja" ? "ja" : "en";
export const say = (key) => WORDS[key][lang === "ja" ? 1 : 0];
