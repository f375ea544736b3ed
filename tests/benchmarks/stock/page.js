const worker = new Worker("worker.js", { type: "module" });
const output = document.querySelector("output");

worker.onmessage = ({ data }) =>
  output.append(data.png ? Object.assign(new Image(), { src: URL.createObjectURL(new Blob([data.png])) }) : data.text);
document.querySelector("textarea").onkeydown = (event) => {
  if (event.key === "Enter" && event.shiftKey) worker.postMessage(event.target.value);
};
