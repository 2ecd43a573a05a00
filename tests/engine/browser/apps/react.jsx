import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";

function App() {
  const [report, setReport] = useState(null);
  const [Table, setTable] = useState(null);
  useEffect(() => {
    fetch("/tides.json").then((response) => response.json()).then(setReport);
    import("./table.jsx").then((module) => setTable(() => module.default));
  }, []);
  if (!report) return <p>Loading…</p>;
  return (
    <main>
      <h1>{report.heading}</h1>
      <p>{report.summary}</p>
      {Table && <Table tides={report.tides} />}
    </main>
  );
}

createRoot(document.getElementById("app")).render(<App />);
