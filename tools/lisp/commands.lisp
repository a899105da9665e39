;;;; A function or a macro for each command of the table, and what Lisp adds to their arguments.

(in-package :cogspan)

(export '(call-act-r-command evaluate-act-r-command dispatch-apply))

(defstruct command
  (prepare #'identity :type function) ; from its arguments to those that the library gets
  (shape #'identity :type function))  ; from its result to its values

(defvar *commands* (make-hash-table :test 'equalp) "By name.")

(defvar *steady* nil "Made false when a step of a model's definition does what another reset must do again.")

(defmacro define-preparation (names (arguments) &body body)
  `(dolist (name ',names)
     (setf (command-prepare (gethash name *commands*)) (lambda (,arguments) ,@body))))

(defun command-symbol (name)
  (let ((symbol (intern (string-upcase name) :cogspan)))
    (export symbol :cogspan)
    symbol))

(defun give-command (name arguments &optional (command (gethash (string name) *commands*)))
  (multiple-value-bind (result first-values) (evaluate name arguments)
    (cond ((not command) (values-list (cons result (rest first-values)))) ; one that the driver has added
          (result (funcall (command-shape command) result)))))

(defun define-function (name has-many-values)
  (let ((symbol (command-symbol name))
        (command (make-command :shape (if has-many-values #'values-list #'identity))))
    (setf (gethash name *commands*) command
          (fdefinition symbol) (lambda (&rest arguments)
                                 (give-command symbol (funcall (command-prepare command) arguments) command))
          (get symbol 'definition) (fdefinition symbol))
    symbol))

(defun define-macro (name kind has-many-values)
  "KIND is as cogspan.h describes it."
  (let ((twin (define-function (format nil "~a-fct" name) has-many-values)))
    (setf (gethash name *commands*) (gethash (string twin) *commands*)
          (macro-function (command-symbol name))
          (lambda (form environment)
            (declare (ignore environment))
            (let ((others (and (integerp kind) (nthcdr kind (rest form)))))
              `(apply ',twin ',(append (ldiff (rest form) others) (and others (list others))))))
          (get (command-symbol name) 'definition) (macro-function (command-symbol name)))))

(loop with in-lisp = '("load-act-r-model" "load-act-r-code" "reload" "clear-all" "permute-list")
      for (name kind many) in (take-value (cffi:foreign-funcall "cogspan_commands" :pointer))
      do (cond ((member name in-lisp :test 'string=))
               (kind (define-macro name kind many))
               (t (define-function name many))))

(dolist (name '("add-act-r-command" "remove-act-r-command" "monitor-act-r-command"
                "remove-act-r-command-monitor"))
  (setf (command-shape (gethash name *commands*)) (lambda (result) (values t result))))

;;; Calling by name

(defun dispatch-apply (function &rest arguments)
  (if (stringp function) (give-command function arguments) (apply function arguments)))

(defun call-act-r-command (name &rest arguments)
  (values (give-command name arguments)))

(defun evaluate-act-r-command (name &rest arguments)
  (multiple-value-call #'values t (give-command name arguments)))

;;; Arguments

(define-preparation ("model-output" "command-output" "act-r-output" "model-warning" "print-warning")
    (arguments)
  (list (let ((*print-pretty* nil)) (apply #'format nil arguments))))

(defun numbers-in (data)
  (typecase data
    (number (list data))
    (list (mapcan #'numbers-in data))
    (array (loop for index below (array-total-size data) nconc (numbers-in (row-major-aref data index))))))

(define-preparation ("correlation" "mean-deviation") (arguments)
  (list* (numbers-in (first arguments)) (numbers-in (second arguments)) (cddr arguments)))

(defun box-parameters (action options)
  "A function gets the very objects that it was scheduled with."
  (if (stringp action)
      options
      (loop for (option value) on options by #'cddr
            collect option
            collect (if (eq option :params) (mapcar #'box value) value))))

(define-preparation ("schedule-event" "schedule-event-relative") (arguments)
  (destructuring-bind (time action &rest options) arguments
    ;; Single precision would lose the milliseconds of a late time.
    (if (and (typep time '(or ratio double-float)) (not (getf options :time-in-ms)))
        (list* (round (* time 1000)) action :time-in-ms t (box-parameters action options))
        (list* time action (box-parameters action options)))))

(define-preparation ("schedule-periodic-event") (arguments)
  (list* (first arguments) (second arguments) (box-parameters (second arguments) (cddr arguments))))

(define-preparation ("schedule-event-now") (arguments)
  (cons (first arguments) (box-parameters (first arguments) (rest arguments))))

(define-preparation ("add-button-to-exp-window" "create-button-for-exp-window" "modify-button-for-exp-window"
                     "add-image-to-exp-window" "create-image-for-exp-window")
    (arguments)
  (flet ((closure (call) (lambda (&rest place) (declare (ignore place)) (apply 'dispatch-apply call))))
    (loop for previous = nil then argument
          for argument in arguments
          collect (if (and (eq previous :action) (consp argument) (not (stringp (first argument))))
                      (closure argument)
                      argument))))

(define-preparation ("set-cursor-position-fct" "set-hand-location-fct") (arguments)
  (mapcar (lambda (item) (if (vectorp item) (coerce item 'list) item)) arguments))

(defun redirect-output (settings)
  "The library only knows whether :v and :cmdt are on. Streams and files are Lisp's."
  (loop for (name value) on settings by #'cddr
        for channel = (case name (:v "model-trace") (:cmdt "command-trace"))
        when channel do (let ((place (if (symbolp value) nil value)))
                          (setf *steady* (and *steady* (not place))
                                (destination channel) place))
        collect name
        collect (if (and channel (not (symbolp value))) t value)))

(define-preparation ("sgp-fct") (arguments)
  (let ((settings (first arguments)))
    (if (or (every #'keywordp settings) (oddp (length settings)))
        arguments
        (list (redirect-output settings)))))

(define-preparation ("set-parameter-value") (arguments)
  (redirect-output arguments))

(define-preparation ("add-act-r-command") (arguments)
  (destructuring-bind (name &optional function documentation single-instance local-name encoded) arguments
    (declare (ignore documentation single-instance encoded))
    (when local-name
      (setf (fdefinition (intern (string-upcase local-name)))
            (lambda (&rest given) (give-command name given))))
    (list name function)))
