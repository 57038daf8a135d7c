// Checks the browser, and then starts main.js. Old browsers must be able to read this file, so it is old JavaScript.
(function () {
  function stop(why) {
    document.getElementById("progress").hidden = true;
    document.getElementById("status").textContent = why;
  }

  var needed = ["WebAssembly", "BigInt64Array", "DecompressionStream", "BroadcastChannel", "ResizeObserver"];
  if (!needed.every(function (name) { return window[name]; })) {
    stop("This browser is too old for Mini Kafka, or has WebAssembly turned off. " +
      "Use Chrome or Edge 100, Firefox 113, Safari 16.4, or a later one.");
  } else if (location.protocol === "file:") {
    stop("A browser does not run this page from a file. Put its folder on a web server, " +
      "or start the desktop app and open http://127.0.0.1:8000/app/.");
  } else {
    var main = document.createElement("script");
    main.type = "module";
    main.src = document.currentScript.src.replace(/start\.js$/, "main.js");
    main.onerror = function () { stop("Mini Kafka did not load. Check the connection, and reload the page."); };
    document.body.appendChild(main);
  }
})();
