-- Run after the set-up of docs/editors.md, in a copy of examples/. An error fails the test.
local patience = tonumber(vim.env.PATIENCE)

local function eventually(what, condition)
  local deadline = os.time() + patience / 1000
  while not condition() do
    assert(os.time() < deadline, "timed out waiting for " .. what)
    vim.wait(500)
  end
end

local function open(file, pattern)
  vim.cmd.edit(file)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern) > 0, pattern)
  eventually("the server", function()
    return #vim.lsp.get_clients({ bufnr = 0, name = "cognate" }) > 0
  end)
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\n")
end

local function hover(expected)
  local text
  eventually("a hover with " .. expected, function()
    local window = vim.b.lsp_floating_preview
    text = window and vim.api.nvim_win_is_valid(window) and text_of(vim.fn.winbufnr(window))
    if text then
      vim.api.nvim_win_close(window, true)
    else
      vim.lsp.buf.hover({ silent = true, focus = false })
    end
    return text and text:find(expected, 1, true) ~= nil
  end)
  return text
end

--- Answers the next questions, each with the first item that contains the next of these texts.
local function will_choose(...)
  local wanted = { ... }
  vim.ui.select = function(items, options, choose)
    local text = table.remove(wanted, 1)
    choose(vim.iter(items):find(function(item)
      return options.format_item(item):find(text, 1, true)
    end))
  end
end

local function arrives_at(text)
  eventually(text, function()
    return vim.api.nvim_get_current_line():find(text, 1, true) ~= nil
  end)
end

local java = "library/src/shelf/Catalogue.java"
local steps = {}

function steps.hover()
  open(java, [[ArrayList<String> titles]])
  local text = hover("LinkedList")
  assert(text:find("Dynamic array") and not text:find("command:") and not text:find("%$%("), text)
  open("epidemic/sir.jl", "γ = p") -- After a two-byte letter, and Neovim counts bytes.
  hover("recovery rate")
end

function steps.actions()
  open("shop/shop/orders.py", [[PercentageDiscount(]])
  hover("BulkDiscount")
  will_choose("find coordinate classes", "BulkDiscount")
  vim.lsp.buf.code_action()
  arrives_at("class BulkDiscount")

  open(java, "levenshteinDistance")
  will_choose("read about")
  vim.lsp.buf.code_action()
  arrives_at("# Edit distance")
  assert(vim.bo.filetype == "markdown" and text_of(0):find("Catalogue.java:%d+"), text_of(0))
end

function steps.lenses()
  open("shop/shop/discounts.py", "class PercentageDiscount")
  vim.lsp.codelens.enable()
  eventually("lenses", function()
    return #vim.lsp.codelens.get({ bufnr = 0 }) > 0
  end)
  will_choose("BulkDiscount")
  vim.lsp.codelens.run()
  arrives_at("class BulkDiscount")
end

function steps.commands()
  open("epidemic/sir.py", "gamma")
  will_choose("sir.jl")
  vim.cmd("Cognate similarFiles")
  arrives_at("function sir_ode")

  will_choose("FixedDiscount")
  vim.cmd("Cognate related percentage discounts")
  arrives_at("class FixedDiscount")
end

steps[arg[1]]()
